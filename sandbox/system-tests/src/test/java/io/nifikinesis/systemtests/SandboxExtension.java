package io.nifikinesis.systemtests;

import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;

/**
 * Gives each test that asks for one its own {@link Sandbox}, and closes it afterwards. NiFi starts when the first test
 * asks. Tests run side by side; a class that stops NiFi must be {@code @Isolated}, and leave it running.
 */
final class SandboxExtension implements ParameterResolver, TestExecutionExceptionHandler {

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == Sandbox.class;
    }

    @Override
    public Sandbox resolveParameter(ParameterContext parameter, ExtensionContext context) {
        SharedServers servers = store(context.getRoot())
                .getOrComputeIfAbsent(SharedServers.class, unused -> SharedServers.start(), SharedServers.class);
        return store(context)
                .getOrComputeIfAbsent(
                        Sandbox.class, unused -> new Sandbox(servers, context.getDisplayName()), Sandbox.class);
    }

    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        Sandbox sandbox = store(context).get(Sandbox.class, Sandbox.class);
        if (sandbox != null) {
            failure.addSuppressed(
                    new AssertionError("NiFi's bulletins: " + sandbox.group().bulletins()));
        }
        throw failure;
    }

    private static ExtensionContext.Store store(ExtensionContext context) {
        return context.getStore(ExtensionContext.Namespace.create(SandboxExtension.class));
    }
}
