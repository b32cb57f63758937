package dev.unknot.cli;

import dev.unknot.compare.Method;
import dev.unknot.compare.report.Proposals;
import dev.unknot.compare.report.Report;
import dev.unknot.run.control.VerdictFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where {@code compare} leaves its findings for the driver. */
final class ProposalOptions {
  private static final int LOCK_TRIES = 50;

  @Option(
      names = "--verdicts",
      paramLabel = "FILE",
      description = "Add the fastest texts to this file, for unknot.verdicts.")
  private @Nullable Path verdicts;

  @Option(
      names = "--propose",
      paramLabel = "FILE",
      description = "Write pins and bans to this new file, for unknot.control.")
  private @Nullable Path proposal;

  /** Fails now, not after a long run. */
  void check(boolean rewrites, Method method) throws CannotStartException {
    if ((verdicts != null || proposal != null) && (!rewrites || method.runs() == 0)) {
      throw new CannotStartException(
          "--verdicts and --propose need timed runs of Unknot's own rewrites.");
    }
    if (proposal != null) {
      ReportOptions.refuse(
          proposal,
          Files.exists(proposal)
              ? "it exists, and may hold a person's decisions"
              : ReportOptions.obstacle(proposal));
    }
    if (verdicts != null) {
      ReportOptions.refuse(verdicts, ReportOptions.obstacle(verdicts));
      ReportOptions.refuse(
          verdicts, new VerdictFile(verdicts).isOurs() ? null : "it holds something else");
    }
  }

  void write(Report report, PrintWriter out) throws CannotStartException {
    try {
      if (proposal != null) {
        Files.writeString(proposal, Proposals.control(report), StandardOpenOption.CREATE_NEW);
        out.println("Wrote " + proposal);
      }
      if (verdicts != null) {
        VerdictFile file = new VerdictFile(verdicts);
        for (int tries = 1; !file.add(Proposals.verdicts(report)); tries++) {
          if (tries == LOCK_TRIES) {
            throw new IOException(verdicts + " stays locked");
          }
          Thread.sleep(100);
        }
        out.println("Wrote " + verdicts);
      }
    } catch (IOException | InterruptedException e) {
      throw new CannotStartException("Cannot write: " + e.getMessage(), e);
    } finally {
      out.flush();
    }
  }
}
