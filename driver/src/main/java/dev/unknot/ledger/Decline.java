package dev.unknot.ledger;

/** Why an execution went out as written. */
public enum Decline {
  SWITCHED_OFF("switched off"),
  BANNED("banned"),
  NOT_APPROVED("not approved"),
  OPTIONS("statement options"),
  ISOLATION("isolation level"),
  UNSAFE("not understood or not safe"),
  NO_GAIN("no gain expected"),
  MEASURED("original measured faster"),
  FAILURE("failure");

  final String label;

  Decline(String label) {
    this.label = label;
  }
}
