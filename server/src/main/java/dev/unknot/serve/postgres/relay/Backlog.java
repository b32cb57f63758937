package dev.unknot.serve.postgres.relay;

import dev.unknot.serve.postgres.wire.Refusal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * The requests that are on their way, in the order in which the database answers them. Where that
 * order leaves any doubt, it loses track for good, and the connection is only relayed.
 */
final class Backlog {
  /** More than sockets hold, so only a client that gets no replies has as many. */
  private static final int MOST = 1 << 18;

  private final Deque<Request> requests = new ArrayDeque<>();
  private boolean lost;

  /** Whether the database drops all up to the next Sync, after an error in an extended query. */
  private boolean skipping;

  private boolean copying;
  private @Nullable String failure;
  private long lastReady = System.nanoTime();

  synchronized boolean isEmpty() {
    return requests.isEmpty();
  }

  /** Whether some batch is yet to end, and can without more from the client. */
  synchronized boolean isBehind() {
    return requests.stream().anyMatch(request -> "SQF".indexOf(request.type) >= 0) && !wantsData();
  }

  synchronized boolean wantsData() {
    return copying && requests.stream().noneMatch(Backlog::endsCopy);
  }

  /** Waits up to a second while it is behind. */
  synchronized void awaitProgress() throws InterruptedException {
    if (isBehind()) {
      wait(1000);
    }
  }

  synchronized boolean isLost() {
    return lost;
  }

  synchronized void add(Request request) throws Refusal {
    requests.add(request);
    if (lost || requests.size() > MOST) {
      loseTrack();
    }
  }

  /** The request that a reply of this type belongs to; null if none does. */
  synchronized @Nullable Request addressee(char type) {
    Request head = requests.peek();
    while (head != null && (endsCopy(head) || (skipping && type == 'Z' && head.type != 'S'))) {
      requests.remove().answered(failure, lastReady);
      head = requests.peek();
    }
    return head;
  }

  synchronized void failed(String state) {
    failure = failure == null ? state : failure;
  }

  /** Takes note of a reply that has been dealt with. */
  synchronized void passed(char type) throws Refusal {
    Request head = requests.peek();
    if (lost) {
      return;
    } else if (head == null || type == 'W') {
      loseTrack();
      return;
    } else if (copying && (type == 'C' || type == 'E')) {
      endCopy(type == 'C');
    }
    copying |= type == 'G';
    if (type == 'G' || type == 'Z') {
      notifyAll();
    }
    boolean extended = "PBDEC".indexOf(head.type) >= 0;
    if (lost || (type != 'Z' && !extended)) {
      return;
    } else if (type == 'E') {
      skipping = true;
    } else if (lastReplies(head.type).indexOf(type) >= 0) {
      requests.remove().answered(failure, lastReady);
    } else if (type == 'Z') {
      loseTrack();
    }
    if (type == 'Z') {
      skipping = false;
      failure = null;
      lastReady = System.nanoTime();
    }
  }

  /** Wakes all who wait, since nothing more will be answered. */
  synchronized void abandon() {
    lost = true;
    requests.forEach(Request::abandoned);
    requests.clear();
    notifyAll();
  }

  /**
   * The database ignores a Sync among the data of a COPY. If it has failed, there is no knowing
   * whether it had come to that Sync.
   */
  private void endCopy(boolean completed) throws Refusal {
    copying = false;
    Iterator<Request> later = requests.iterator();
    later.next();
    while (later.hasNext()) {
      Request next = later.next();
      if (endsCopy(next)) {
        later.remove();
        return;
      } else if (next.type != 'S' || !completed) {
        loseTrack();
        return;
      }
      later.remove();
    }
  }

  private void loseTrack() throws Refusal {
    boolean harmful = requests.stream().anyMatch(Request::intercepts);
    abandon();
    if (harmful) {
      throw new Refusal("08P01", "the database's replies no longer match the requests");
    }
  }

  private static boolean endsCopy(Request request) {
    return request.type == 'c' || request.type == 'f';
  }

  private static String lastReplies(char request) {
    return switch (request) {
      case 'P' -> "1";
      case 'B' -> "2";
      case 'C' -> "3";
      case 'D' -> "Tn";
      case 'E' -> "CIs";
      default -> "Z";
    };
  }
}
