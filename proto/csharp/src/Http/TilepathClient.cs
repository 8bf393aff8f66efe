using System;
using System.Collections.Generic;
using System.Net.Http;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace Tilepath
{
    /// <summary>
    /// A Tilepath server. Any number of threads may use it at once. A call that is refused throws a
    /// <see cref="TilepathException"/>, and one that is cancelled an <see cref="OperationCanceledException"/>.
    /// </summary>
    public sealed class TilepathClient : IDisposable
    {
        /// <summary>The URL may end in a path, for a server behind a proxy.</summary>
        public TilepathClient(string url, ClientOptions? options = null) =>
            Transport = new Transport(url, options ?? new ClientOptions());

        internal Transport Transport { get; }

        /// <summary>A handle on the map of that name, which need not exist yet. It sends nothing.</summary>
        public RemoteMap Map(string name) => new(this, name);

        /// <summary>One page of maps, in byte order of name.</summary>
        public Task<MapList> ListAsync(ListRequest? request = null, CancellationToken cancel = default) =>
            Transport.Json(new Call(HttpMethod.Get, "v1/maps", request), new MapList(), cancel);

        /// <summary>Every map whose name begins with the prefix, fetched a page at a time.</summary>
        public async IAsyncEnumerable<MapFacts> MapsAsync(
            string? prefix = null, [EnumeratorCancellation] CancellationToken cancel = default)
        {
            var request = new ListRequest { Prefix = prefix == "" ? null : prefix };
            do
            {
                MapList page = await ListAsync(request, cancel).ConfigureAwait(false);
                foreach (MapFacts map in page.Maps)
                {
                    yield return map;
                }
                request.After = page.Next;
            }
            while (request.After != null);
        }

        /// <summary>The server's release, engine and limits.</summary>
        public Task<About> AboutAsync(CancellationToken cancel = default) =>
            Transport.Json(new Call(HttpMethod.Get, "v1"), new About(), cancel);

        /// <summary>Throws unless the server is serving.</summary>
        public Task HealthAsync(CancellationToken cancel = default) =>
            Transport.Json(new Call(HttpMethod.Get, "healthz"), new Health(), cancel);

        /// <summary>In Prometheus's text format.</summary>
        public Task<string> MetricsAsync(CancellationToken cancel = default) =>
            Transport.Text(new Call(HttpMethod.Get, "metrics"), cancel);

        /// <summary>The API's description, as JSON.</summary>
        public Task<string> OpenApiAsync(CancellationToken cancel = default) =>
            Transport.Text(new Call(HttpMethod.Get, "openapi.json"), cancel);

        /// <summary>Closes the connections, and cancels the calls under way.</summary>
        public void Dispose() => Transport.Dispose();
    }
}
