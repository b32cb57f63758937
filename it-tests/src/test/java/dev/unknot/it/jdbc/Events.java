package dev.unknot.it.jdbc;

import dev.unknot.api.Listener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/** What a listener hears and Flight Recorder records of one kind of event, until it is closed. */
final class Events implements Listener, AutoCloseable {
  final List<Event> heard = new ArrayList<>();

  private final Kind kind;
  private final String name;
  private final Recording recording = new Recording();

  Events(Kind kind, String name) {
    this.kind = kind;
    this.name = name;
    recording.enable(name);
    recording.start();
    Listener.add(this);
  }

  @Override
  public void on(Event event) {
    if (event.kind() == kind) {
      heard.add(event);
    }
  }

  /** One field of each recorded event. */
  List<String> recorded(String field) throws IOException {
    Path file = Files.createTempFile("unknot", ".jfr");
    try {
      recording.dump(file);
      List<RecordedEvent> all = RecordingFile.readAllEvents(file);
      return all.stream()
          .filter(event -> event.getEventType().getName().equals(name))
          .map(event -> event.getString(field))
          .toList();
    } finally {
      Files.delete(file);
    }
  }

  @Override
  public void close() {
    Listener.remove(this);
    recording.close();
  }
}
