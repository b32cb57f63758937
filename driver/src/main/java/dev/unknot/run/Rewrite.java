package dev.unknot.run;

import dev.unknot.dialect.TimeLimiter;
import dev.unknot.plan.Assumptions;
import dev.unknot.run.describe.Overlay;
import dev.unknot.run.describe.PastedLabels;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A form of one text, made ready to send for as long as its basis holds.
 *
 * @param markers for each of its markers, the original's that it stands for, from 1
 * @param markerCount the markers of the original
 * @param insists whether it is sent however long it takes
 * @param forbidsTimer whether the original's budgets must be counted in rows
 * @param pasted where to get the labels for each execution, if they hold its values
 * @param pages the probes that must find no tie, if a row limit cuts an order that may have some
 * @param redacted the text as operators may see it
 */
record Rewrite(
    String recipe,
    TimeLimiter.Text text,
    List<Integer> markers,
    int markerCount,
    List<String> rules,
    boolean insists,
    boolean forbidsTimer,
    Assumptions assumptions,
    Basis basis,
    Fitting fitting,
    Overlay overlay,
    @Nullable PastedLabels pasted,
    @Nullable Pages pages,
    String redacted) {}
