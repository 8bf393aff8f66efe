import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;

/** Sends each METHOD URL BODY_FILE of its arguments, and prints each reply and its status. */
final class Send {
    private Send() {}

    public static void main(String[] arguments) throws Exception {
        // By default it offers to upgrade each connection to HTTP/2.
        var client = HttpClient.newHttpClient();
        for (int i = 0; i < arguments.length; i += 3) {
            var file = arguments[i + 2];
            var body = file.isEmpty() ? BodyPublishers.noBody() : BodyPublishers.ofFile(Path.of(file));
            var request = HttpRequest.newBuilder(URI.create(arguments[i + 1]))
                                  .method(arguments[i], body)
                                  .build();
            var reply = client.send(request, BodyHandlers.ofString());
            System.out.println(reply.body() + " " + reply.statusCode());
        }
    }
}
