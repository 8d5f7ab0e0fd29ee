package io.nifikinesis.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.util.Base64;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ConnectHandler;
import org.eclipse.jetty.util.component.LifeCycle;

/** An HTTP proxy on loopback that asks for a password, and tunnels to one endpoint only. */
public final class LocalProxy implements AutoCloseable {

    public static final String HOST = "127.0.0.1";
    public static final String USER = "proxy-user";
    public static final String PASSWORD = "proxy-password";

    private static final String LOGIN =
            "Basic " + Base64.getEncoder().encodeToString((USER + ":" + PASSWORD).getBytes(UTF_8));

    private final Server server = new Server();
    private final ServerConnector connector = new ServerConnector(server, 1, 1);
    private final AtomicInteger tunnels = new AtomicInteger();

    private LocalProxy(URI target) {
        connector.setHost(HOST);
        server.addConnector(connector);
        server.setHandler(new ConnectHandler() {
            @Override
            protected boolean handleAuthentication(Request request, Response response, String address) {
                if (LOGIN.equals(request.getHeaders().get(HttpHeader.PROXY_AUTHORIZATION))) {
                    tunnels.incrementAndGet();
                    return true;
                }
                response.getHeaders().put(HttpHeader.PROXY_AUTHENTICATE, "Basic realm=\"local\"");
                return false;
            }

            @Override
            public boolean validateDestination(String host, int port) {
                return host.equals(target.getHost()) && port == target.getPort();
            }
        });
    }

    public static LocalProxy start(URI target) {
        LocalProxy proxy = new LocalProxy(target);
        LifeCycle.start(proxy.server);
        return proxy;
    }

    public int port() {
        return connector.getLocalPort();
    }

    /** The tunnels that were asked for with the right password. */
    public int tunnels() {
        return tunnels.get();
    }

    @Override
    public void close() {
        LifeCycle.stop(server);
    }
}
