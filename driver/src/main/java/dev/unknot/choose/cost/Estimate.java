package dev.unknot.choose.cost;

/**
 * What running a plan once is expected to take, in units of one row read in a scan.
 *
 * @param cost all the work
 * @param startup the part of it that comes before the first row, however few rows are fetched
 */
record Estimate(double rows, double cost, double startup) {
  static Estimate blocking(double rows, double cost) {
    return new Estimate(rows, cost, cost);
  }

  /** The cost of fetching only so many rows. */
  double costOfFirst(double wanted) {
    return startup + (cost - startup) * Math.min(1, wanted / Math.max(rows, 1e-9));
  }
}
