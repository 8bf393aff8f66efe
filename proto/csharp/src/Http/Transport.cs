using System;
using System.IO;
using System.IO.Compression;
using System.Net;
using System.Net.Http;
using System.Net.Http.Headers;
using System.Threading;
using System.Threading.Tasks;

namespace Tilepath
{
    /// <summary>HTTP for a client. It repeats no request.</summary>
    internal sealed class Transport : IDisposable
    {
        private const int LeastPackedBytes = 64 * 1024;

        private readonly Uri server;
        private readonly HttpClient http;
        private readonly Func<CancellationToken, Task<string>> token;
        private readonly TimeSpan timeout;
        private readonly bool gzip;

        public Transport(string url, ClientOptions options)
        {
            if (!Uri.TryCreate(url, UriKind.Absolute, out Uri given) || given.Scheme is not ("http" or "https"))
            {
                throw new ArgumentException($"the server's URL must begin with http:// or https://; got {url}",
                    nameof(url));
            }
            server = new Uri(given.GetLeftPart(UriPartial.Path).TrimEnd('/') + "/");
            Task<string> fixedToken = Task.FromResult(options.Token ?? "");
            token = options.TokenProvider ?? (_ => fixedToken);
            timeout = Deadline.Limit(options.Timeout, nameof(options.Timeout));
            gzip = options.Gzip;
            // A redirect may turn a write into a GET, which would then seem to succeed.
            HttpMessageHandler handler = options.Handler ?? new HttpClientHandler { AllowAutoRedirect = false };
            http = new HttpClient(handler, options.Handler == null) { Timeout = Timeout.InfiniteTimeSpan };
        }

        public void Dispose() => http.Dispose();

        public async Task<T> Json<T>(Call call, T result, CancellationToken cancel)
            where T : WireObject => (await Send(call, cancel).ConfigureAwait(false)).Read(result);

        public async Task<string> Text(Call call, CancellationToken cancel) =>
            (await Send(call, cancel).ConfigureAwait(false)).Text;

        private Task<Reply> Send(Call call, CancellationToken cancel) =>
            Deadline.Run(timeout + call.Wait, limited => Exchange(call, limited), cancel);

        private async Task<Reply> Exchange(Call call, CancellationToken cancel)
        {
            cancel.ThrowIfCancellationRequested();
            string bearer = await token(cancel).OrCancel(cancel).ConfigureAwait(false);
            using HttpRequestMessage request = Request(call, bearer);
            try
            {
                using HttpResponseMessage response = await http.SendAsync(request, cancel).ConfigureAwait(false);
                var reply = new Reply((int)response.StatusCode, await Unpack(response.Content).ConfigureAwait(false));
                return response.IsSuccessStatusCode ? reply : throw reply.Refusal(response.Headers.RetryAfter?.Delta);
            }
            catch (Exception cause) when (
                cause is HttpRequestException or IOException or WebException or InvalidDataException)
            {
                cancel.ThrowIfCancellationRequested();
                string message = $"no reply from {server.Authority}: {cause.GetBaseException().Message}";
                string code = cause is InvalidDataException ? ErrorCodes.BadReply : ErrorCodes.NoReply;
                throw new TilepathException(0, code, message, cause);
            }
        }

        private HttpRequestMessage Request(Call call, string? bearer)
        {
            var request = new HttpRequestMessage(call.Method, new Uri(server, call.Url));
            if (!string.IsNullOrWhiteSpace(bearer))
            {
                request.Headers.Authorization = new AuthenticationHeaderValue("Bearer", bearer.Trim());
            }
            if (gzip)
            {
                request.Headers.Add("Accept-Encoding", "gzip");
            }
            if (call.Precondition != null)
            {
                request.Headers.TryAddWithoutValidation(call.Precondition.Header, call.Precondition.Value);
            }
            if (call.Body != null)
            {
                request.Content = gzip && call.Body.Length >= LeastPackedBytes
                    ? Pack(call.Body)
                    : new ByteArrayContent(call.Body);
            }
            return request;
        }

        private static ByteArrayContent Pack(byte[] body)
        {
            using var packed = new MemoryStream();
            using (var packer = new GZipStream(packed, CompressionLevel.Fastest))
            {
                packer.Write(body, 0, body.Length);
            }
            var content = new ByteArrayContent(packed.ToArray());
            content.Headers.ContentEncoding.Add("gzip");
            return content;
        }

        // Here rather than in the handler, which may be the user's.
        private static async Task<byte[]> Unpack(HttpContent? content)
        {
            byte[] body = content == null
                ? Array.Empty<byte>()
                : await content.ReadAsByteArrayAsync().ConfigureAwait(false);
            if (content?.Headers.ContentEncoding.Contains("gzip") != true)
            {
                return body;
            }
            using var unpacker = new GZipStream(new MemoryStream(body), CompressionMode.Decompress);
            using var unpacked = new MemoryStream();
            unpacker.CopyTo(unpacked);
            return unpacked.ToArray();
        }
    }
}
