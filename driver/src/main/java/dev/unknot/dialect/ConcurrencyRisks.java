package dev.unknot.dialect;

/** The reasons for {@link Engine.Session#concurrencyRisk} that several databases share. */
public final class ConcurrencyRisks {
  public static final String SERIALIZABLE =
      "in a SERIALIZABLE transaction, a wider scan would lock more rows or abort more often";

  public static final String READ_UNCOMMITTED =
      "under READ UNCOMMITTED, two scans of one table can see different rows";

  private ConcurrencyRisks() {}
}
