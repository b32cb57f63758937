package dev.unknot.quirk;

import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.bind.Bound;
import dev.unknot.sql.Declined;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The list of all quirks, and the places where the planner meets them. */
public final class Quirks {
  /** In the order in which they mend. */
  static final List<Quirk> ALL =
      List.of(
          MissortedGroupingSets.QUIRK,
          LimitBeforeLateral.QUIRK,
          SkipsBeforeAntiJoins.QUIRK,
          TwoValuedIn.QUIRK,
          UnknownRowsInSets.QUIRK,
          ConstantsInCorrelatedSets.QUIRK,
          NeverUnknownQuantifiers.QUIRK,
          MisplacedNestedAggregates.QUIRK,
          ZeroDatesAreNull.QUIRK,
          StoredZeroDays.QUIRK,
          TimesAsTexts.QUIRK,
          TimesAsNumbers.QUIRK,
          RecodedTexts.QUIRK,
          EmptiedBytes.QUIRK,
          UngroupedNullTimes.QUIRK,
          RelabelledSetOperations.QUIRK,
          FragileSharedSets.QUIRK,
          UnweededLaterals.QUIRK,
          LostWeedouts.QUIRK,
          StaleSetCounts.QUIRK,
          ExtremesBesideLaterals.QUIRK,
          PushedTestsOfAverages.QUIRK,
          MissplitJoins.QUIRK,
          InterruptedSplits.QUIRK,
          FiltersCutPartitions.QUIRK,
          FragileSubqueriesInOn.QUIRK,
          FragileMarkers.QUIRK,
          FragileConstantColumns.QUIRK,
          PaddedDecimalConstants.QUIRK,
          MisreadNullsInSets.QUIRK,
          MissortedSharedCtes.QUIRK,
          LostSortBelowLimit.QUIRK,
          ReplannedDerivedTables.QUIRK,
          PartialSnapshots.QUIRK,
          InexactLookups.QUIRK,
          RoundedSetLookups.QUIRK,
          RoundedConstantKeys.QUIRK,
          SubstitutedConstants.QUIRK,
          RoundedConstants.QUIRK,
          UnreversedPoints.QUIRK,
          LostParentheses.QUIRK,
          MisreadEqualsAll.QUIRK,
          MisfilteredWindows.QUIRK,
          WindowsInConditions.QUIRK,
          WindowsOverSortedGroups.QUIRK,
          UnitedCollations.QUIRK,
          UnitedTypes.QUIRK,
          CachedByCollation.QUIRK,
          DistinctByOwnCollation.QUIRK,
          StaleRunConditions.QUIRK,
          SubqueriesUnderCounts.QUIRK,
          NullSafeChains.QUIRK,
          MisreadFreshAggregates.QUIRK,
          KeysOfNeighbours.QUIRK,
          FragileFilteredGroups.QUIRK,
          IgnoredConstantFilters.QUIRK,
          FragileSetsInHaving.QUIRK,
          NullEquality.QUIRK,
          PlaceBoundValues.QUIRK,
          ExtremesByPosition.QUIRK,
          ExtremesOfDocuments.QUIRK,
          NamesAsNumbers.QUIRK,
          SignedAsDoubles.QUIRK,
          TimesOfDoubles.QUIRK,
          ConvertedColumns.QUIRK,
          TextsAsDates.QUIRK,
          MovedDateConversions.QUIRK,
          LenientLookups.QUIRK,
          UnlikeConstants.QUIRK,
          UnlikeKeys.QUIRK,
          JoinedZerofills.QUIRK,
          MissortedDistinct.QUIRK,
          DistinctAfterHaving.QUIRK,
          MarkersReadEarly.QUIRK,
          MarkersInCtes.QUIRK,
          OverflowingSums.QUIRK,
          EarlySetOperations.QUIRK,
          DifferencesInSemiJoins.QUIRK,
          NullsMissedInUnions.QUIRK,
          RoundedTerms.QUIRK,
          RoundedCachedValues.QUIRK,
          RoundedBesideWindows.QUIRK,
          MisreadExtremesOfGroups.QUIRK,
          ExtremesBeforeJoins.QUIRK,
          CollapsedOrs.QUIRK,
          SubqueriesOfRollups.QUIRK,
          TiesOfGroups.QUIRK,
          DroppedOuterTests.QUIRK,
          UnseenOuterColumns.QUIRK,
          UnfilteredLookups.QUIRK,
          SetsWithoutTables.QUIRK,
          ChainedMembers.QUIRK,
          ChainedOperands.QUIRK,
          SubqueriesInRows.QUIRK,
          PinnedSubqueryKeys.QUIRK,
          DroppedNegations.QUIRK,
          OtherOverflowState.QUIRK,
          CtesAsViews.QUIRK,
          RowidsInParentheses.QUIRK,
          RetypedSubqueryValues.QUIRK,
          BinaryExists.QUIRK,
          CountedNullConstants.QUIRK,
          ClampedDoubles.QUIRK,
          CutNegativeTimes.QUIRK,
          FoldedLengths.QUIRK,
          // Last, since other mends bring in COALESCE.
          TrimmedChars.QUIRK);

  private Quirks() {}

  /** Why no rule may change the statement on this database; null if they may. */
  public static @Nullable String hazard(Bound statement, Context context) {
    List<Rel> nodes = nodes(statement);
    for (Quirk quirk : Lists.filter(ALL, context::has)) {
      String hazard = quirk.hazard(statement);
      for (int i = 0; hazard == null && i < nodes.size(); i++) {
        hazard = quirk.hazard(nodes.get(i), context);
      }
      if (hazard != null) {
        return hazard;
      }
    }
    return null;
  }

  /** Whether the statement as written must be given its budgets by other means than a timer. */
  public static boolean forbidsTimer(Bound statement, Context context) {
    List<Rel> nodes = nodes(statement);
    return Lists.any(ALL, quirk -> context.has(quirk) && Lists.any(nodes, quirk::forbidsTimer));
  }

  /** Whether a listed value must be stored only if the original surely stores it. */
  public static boolean isCutWhenStored(Expr value, Context context) {
    return Lists.any(
        ALL, quirk -> quirk.isCutWhenStored(value, context.types()) && context.has(quirk));
  }

  private static List<Rel> nodes(Bound statement) {
    List<Rel> nodes = new ArrayList<>();
    Set<Rel> views = Collections.newSetFromMap(new IdentityHashMap<>());
    statement.plan().trees().forEach(tree -> collect(tree, nodes, views));
    return nodes;
  }

  private static void collect(Rel tree, List<Rel> nodes, Set<Rel> views) {
    Rels.forEach(
        tree,
        rel -> {
          nodes.add(rel);
          Rel view = rel instanceof Scan scan ? scan.source().view() : null;
          if (view != null && views.add(view)) {
            collect(view, nodes, views);
          }
        });
  }

  /**
   * The plan that the rules have left, changed so that it meets no fault of this database.
   *
   * @throws Declined if that cannot be done
   */
  public static Plan mend(Plan original, Plan finished, Context context) {
    Plan plan = finished;
    for (Quirk quirk : Lists.filter(ALL, context::has)) {
      plan = quirk.mend(original, plan, context);
      if (plan != original) {
        String hazard = quirk.hazard(original, plan, context);
        if (hazard != null) {
          throw new Declined(hazard);
        }
        plan = quirk.mendRewrite(original, plan, context);
      }
    }
    return plan;
  }
}
