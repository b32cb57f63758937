/** A JDBC proxy driver that rewrites subquery-heavy SQL into faster SQL with the same answer. */
module dev.unknot {
  requires transitive java.sql;
  requires java.management;
  requires java.sql.rowset;
  requires static jdk.jfr;
  requires static org.jspecify;
  requires static org.xerial.sqlitejdbc;

  exports dev.unknot;
  exports dev.unknot.api;

  uses dev.unknot.api.Rule;
  uses java.sql.Driver;

  provides java.sql.Driver with
      dev.unknot.UnknotDriver;
}
