package dev.unknot.jdbc;

import dev.unknot.run.Preload;
import dev.unknot.run.monitor.Management;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.runtime.ObjectMethods;
import java.util.List;

/** Lets go of all that would keep Unknot's class loader alive once the driver is deregistered. */
public final class Undeploy {
  private Undeploy() {}

  /** Connections that are still open go on working. */
  public static void release() {
    Preload.stop();
    Management.stop();
    displaceRecords();
  }

  /**
   * Java 17 keeps a strong reference to the last record class whose equals, hashCode or toString it
   * has linked. Linking them once more, for a class of the JDK, takes that place.
   */
  private static void displaceRecords() {
    try {
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      MethodHandle component =
          lookup.findVirtual(String.class, "strip", MethodType.methodType(String.class));
      for (String method : List.of("equals", "hashCode", "toString")) {
        ObjectMethods.bootstrap(lookup, method, MethodHandle.class, String.class, "a", component);
      }
    } catch (Throwable e) {
      // A JDK that insists on a real record is new enough to hold it weakly.
    }
  }
}
