package io.nifikinesis.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Puts TLS in front of a local service, on a loopback port of its own. */
public final class TlsFront implements AutoCloseable {

    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final AtomicInteger connections = new AtomicInteger();
    private final ServerSocket listener;
    private final URI service;

    private TlsFront(ServerSocket listener, URI service) {
        this.listener = listener;
        this.service = service;
    }

    public static TlsFront start(URI service, SelfSigned certificate) {
        try {
            TlsFront front = new TlsFront(
                    certificate
                            .serverContext()
                            .getServerSocketFactory()
                            .createServerSocket(0, 0, InetAddress.getLoopbackAddress()),
                    service);
            front.threads.execute(front::accept);
            return front;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public URI endpoint() {
        return URI.create("https://127.0.0.1:" + listener.getLocalPort());
    }

    /** The connections so far, those whose handshake failed included. */
    public int connections() {
        return connections.get();
    }

    private void accept() {
        try (listener) {
            while (true) {
                Socket client = listener.accept();
                connections.incrementAndGet();
                Socket server = new Socket(service.getHost(), service.getPort());
                threads.execute(() -> copy(client, server));
                threads.execute(() -> copy(server, client));
            }
        } catch (IOException closed) {
            // The front or its service has been closed.
        }
    }

    private static void copy(Socket from, Socket to) {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException hungUp) {
            // Closing both sockets passes that on.
        }
    }

    /** An interrupt closes the socket that a virtual thread waits on. */
    @Override
    public void close() {
        threads.shutdownNow();
    }
}
