package dev.unknot.it.apps;

import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Driver;
import java.util.List;
import java.util.Properties;

/**
 * Arranges class loaders as servers and tools do, and runs {@link Visitor} in them. It runs in a
 * JVM of its own, with neither Unknot nor a database's driver on the class path.
 */
public final class Host {
  private static final ClassLoader JDK = ClassLoader.getPlatformClassLoader();
  private static final String UNKNOT = "dev.unknot.UnknotDriver";

  enum Layout {
    /** Unknot is in the application, and the database's driver in the server. */
    UNKNOT_IN_APPLICATION,
    /** The other way round. */
    UNKNOT_IN_SERVER,
    /** As before, on a thread whose context is not the application's. */
    UNKNOT_IN_SERVER_WITHOUT_CONTEXT,
    /** Each jar has a loader of its own, and the thread's is the driver's. */
    SIBLINGS_WITH_CONTEXT,
    /** Nothing leads from one loader to the other. */
    SIBLINGS
  }

  private final URL unknot;
  private final URL vendor;
  private final URL application = Host.class.getProtectionDomain().getCodeSource().getLocation();
  private final String url;

  private Host(String[] args) throws Exception {
    unknot = Path.of(args[1]).toUri().toURL();
    vendor = Path.of(args[2]).toUri().toURL();
    url = args[3];
  }

  /** Takes a layout, Unknot's jar, the driver's jar and a swapped URL. */
  public static void main(String[] args) throws Exception {
    Host host = new Host(args);
    // Servers run one, so Unknot's bean is registered at once.
    ManagementFactory.getPlatformMBeanServer();
    switch (Layout.valueOf(args[0])) {
      case UNKNOT_IN_APPLICATION -> host.unknotInApplication();
      case UNKNOT_IN_SERVER -> host.unknotInServer(true);
      case UNKNOT_IN_SERVER_WITHOUT_CONTEXT -> host.unknotInServer(false);
      case SIBLINGS_WITH_CONTEXT -> host.siblings(true);
      case SIBLINGS -> host.siblings(false);
    }
  }

  private void unknotInApplication() throws Exception {
    ClassLoader server = loader(JDK, vendor);
    // The vendor's threads and constants would remember the application that first used them.
    String plain = url.replace("unknot:", "");
    Driver driver =
        driver(server, plain.contains(":h2:") ? "org.h2.Driver" : "org.postgresql.Driver");
    try (AutoCloseable first = driver.connect(plain, new Properties())) {
      undeploy(deploy(true, server, unknot, application));
    }
    List<String> threads =
        Thread.getAllStackTraces().keySet().stream().map(Thread::getName).toList();
    if (threads.stream().anyMatch(name -> name.startsWith("unknot"))) {
      throw new IllegalStateException("Threads are left: " + threads);
    }
  }

  private void unknotInServer(boolean withContext) throws Exception {
    ClassLoader server = loader(JDK, unknot);
    Driver shared = driver(server, UNKNOT);
    undeploy(deploy(withContext, server, vendor, application));
    // Unknot must stay loaded for the check above to mean anything.
    shared.acceptsURL(url);
  }

  private void siblings(boolean withContext) throws Exception {
    if (withContext) {
      Thread.currentThread().setContextClassLoader(loader(JDK, vendor));
    }
    Visitor.visit(driver(loader(JDK, unknot), UNKNOT), url);
  }

  private WeakReference<ClassLoader> deploy(boolean withContext, ClassLoader server, URL... jars)
      throws Exception {
    ClassLoader deployed = loader(server, jars);
    Thread.currentThread().setContextClassLoader(withContext ? deployed : server);
    visitor(deployed)
        .getMethod("visit", Driver.class, String.class)
        .invoke(null, driver(deployed, UNKNOT), url);
    Thread.currentThread().setContextClassLoader(server);
    return new WeakReference<>(deployed);
  }

  private static void undeploy(WeakReference<ClassLoader> deployed) throws Exception {
    visitor(deployed.get()).getMethod("deregisterOwnDrivers").invoke(null);
    for (int tries = 0; !deployed.refersTo(null); tries++) {
      if (tries == 300) {
        throw new IllegalStateException("The application's class loader is still held.");
      }
      System.gc();
      Thread.sleep(50);
    }
  }

  private static Class<?> visitor(ClassLoader loader) throws ClassNotFoundException {
    return loader.loadClass(Visitor.class.getName());
  }

  private static Driver driver(ClassLoader loader, String name) throws Exception {
    return (Driver) loader.loadClass(name).getConstructor().newInstance();
  }

  private static ClassLoader loader(ClassLoader parent, URL... jars) {
    return new URLClassLoader(jars, parent);
  }
}
