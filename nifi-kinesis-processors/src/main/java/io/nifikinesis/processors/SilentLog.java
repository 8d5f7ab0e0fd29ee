package io.nifikinesis.processors;

import java.lang.reflect.Proxy;
import org.apache.nifi.logging.ComponentLog;

/** The log for a user's Record Reader or Writer. They log the records that they fail on, and no payload may be logged. */
public final class SilentLog {
    public static final ComponentLog INSTANCE = (ComponentLog) Proxy.newProxyInstance(
            ComponentLog.class.getClassLoader(),
            new Class<?>[] {ComponentLog.class},
            (proxy, method, arguments) -> method.getReturnType() == boolean.class ? false : null);

    private SilentLog() {}
}
