package dev.unknot.run.monitor;

import dev.unknot.api.UnknotMXBean;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import javax.management.DynamicMBean;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import javax.management.StandardMBean;
import org.jspecify.annotations.Nullable;

/**
 * The bean's place in the platform's MBean server, which outlives any application. So that it does
 * not keep our class loader, it gets an object made of the JDK's classes alone, which reaches ours
 * through a weak reference.
 */
final class Registration implements InvocationHandler {
  private static final String NAME = "dev.unknot:type=Driver";

  private final DynamicMBean bean = new StandardMBean(new Bean(), UnknotMXBean.class, true);
  private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
  private final ObjectName name;

  /** The thread's context class loader must not be the application's, or a proxy would keep it. */
  Registration() throws JMException, ReflectiveOperationException {
    Object weak = Proxy.newProxyInstance(null, new Class<?>[] {DynamicMBean.class}, weakly(this));
    for (ObjectName other : server.queryNames(new ObjectName(NAME + ",*"), null)) {
      removeIfUndeployed(other);
    }
    ObjectName free = new ObjectName(NAME);
    for (int copy = 2; !register(weak, free); copy++) {
      free = new ObjectName(NAME + ",copy=" + copy);
    }
    this.name = free;
  }

  /** Whether something else has already paid for starting an MBean server. */
  static boolean isCheap() {
    return !MBeanServerFactory.findMBeanServer(null).isEmpty();
  }

  void remove() throws JMException {
    server.unregisterMBean(name);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
      throws Throwable {
    try {
      return method.invoke(bean, arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }

  private boolean register(Object weak, ObjectName wanted) throws JMException {
    try {
      server.registerMBean(weak, wanted);
      return true;
    } catch (InstanceAlreadyExistsException e) {
      // Another application in this JVM has its own copy of the driver.
      return false;
    }
  }

  private void removeIfUndeployed(ObjectName other) {
    try {
      try {
        server.getAttribute(other, "Enabled");
      } catch (JMRuntimeException gone) {
        server.unregisterMBean(other);
      }
    } catch (JMException ignored) {
      // Another copy has just removed it.
    }
  }

  private static InvocationHandler weakly(InvocationHandler target)
      throws ReflectiveOperationException {
    MethodHandles.Lookup lookup = MethodHandles.publicLookup();
    MethodHandle get =
        lookup
            .findVirtual(WeakReference.class, "get", MethodType.methodType(Object.class))
            .bindTo(new WeakReference<>(target))
            .asType(MethodType.methodType(InvocationHandler.class));
    MethodHandle invoke =
        lookup.findVirtual(
            InvocationHandler.class,
            "invoke",
            MethodType.methodType(Object.class, Object.class, Method.class, Object[].class));
    return MethodHandleProxies.asInterfaceInstance(
        InvocationHandler.class, MethodHandles.foldArguments(invoke, get));
  }
}
