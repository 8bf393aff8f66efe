namespace Tilepath.Tests;

/// <summary>Stands between a client and its server, to note requests and to tamper with replies.</summary>
internal sealed class Proxy() : DelegatingHandler(new HttpClientHandler())
{
    public System.Collections.Concurrent.ConcurrentQueue<HttpResponseMessage> Replies { get; } = new();

    /// <summary>Is given each request, and may answer in the server's place.</summary>
    public Func<HttpRequestMessage, CancellationToken, Task<HttpResponseMessage>?> Intercept { get; set; } =
        (_, _) => null;

    /// <summary>Is given each path and the server's reply as text.</summary>
    public Func<string, string, string>? Rewrite { get; set; }

    public static Task<HttpResponseMessage> Reply(int status, string text) =>
        Task.FromResult(
            new HttpResponseMessage((System.Net.HttpStatusCode)status) { Content = new StringContent(text) });

    public static async Task<HttpResponseMessage> Silence(CancellationToken cancel)
    {
        await Task.Delay(Timeout.Infinite, cancel);
        return new HttpResponseMessage();
    }

    public TilepathClient Client(Server server) => new(server.Url, new ClientOptions { Handler = this });

    protected override async Task<HttpResponseMessage> SendAsync(HttpRequestMessage request,
        CancellationToken cancellationToken)
    {
        HttpResponseMessage reply = await (Intercept(request, cancellationToken)
            ?? base.SendAsync(request, cancellationToken));
        if (Rewrite is { } rewrite)
        {
            reply.Content = new StringContent(rewrite(request.RequestUri!.AbsolutePath,
                await reply.Content.ReadAsStringAsync(cancellationToken)));
        }
        Replies.Enqueue(reply);
        return reply;
    }
}
