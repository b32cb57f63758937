package dev.unknot.plan.bind;

import dev.unknot.catalog.Name;
import dev.unknot.plan.Rel;
import java.util.List;
import java.util.Optional;

/** A bound query, with the name of each of its columns where it has one that we can be sure of. */
record Relation(Rel rel, List<Optional<Name>> names) {}
