using System;
using System.IO;
using System.Linq;
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;

namespace Tilepath
{
    /// <summary>A map on the server. A request is read before its call returns, so it can be reused at once.</summary>
    public sealed class RemoteMap
    {
        private readonly Transport transport;
        private readonly string path;

        internal RemoteMap(TilepathClient client, string name)
        {
            // The server judges a name, but these would never reach it as one.
            if (name is null or "" or "." or "..")
            {
                throw Refuse.Field("name", $"a map's name must begin with a letter or digit; got \"{name}\"");
            }
            (Client, Name, transport, path) = (client, name, client.Transport, "v1/maps/" + Uri.EscapeDataString(name));
        }

        public TilepathClient Client { get; }

        public string Name { get; }

        /// <summary>Creates or replaces the map: from a size, from rows, as a copy, or from a level by rules.</summary>
        public Task<MapFacts> PutAsync(MapSource source, Precondition? condition = null,
            CancellationToken cancel = default) =>
            Put(Call.Json(source), null, condition, cancel);

        /// <summary>Creates or replaces the map from the contents of a file.</summary>
        public Task<MapFacts> ImportAsync(
            byte[] file, ImportOptions options, Precondition? condition = null, CancellationToken cancel = default) =>
            Put(file ?? throw new ArgumentNullException(nameof(file)), options, condition, cancel);

        /// <summary>The same from the rest of a stream, which is left open.</summary>
        public async Task<MapFacts> ImportAsync(
            Stream file, ImportOptions options, Precondition? condition = null, CancellationToken cancel = default)
        {
            var call = new Call(HttpMethod.Put, path, options) { Precondition = condition };
            using var content = new MemoryStream();
            await file.CopyToAsync(content, cancel).ConfigureAwait(false);
            call.Body = content.ToArray();
            return await transport.Json(call, new MapFacts(), cancel).ConfigureAwait(false);
        }

        public Task<MapFacts> FactsAsync(CancellationToken cancel = default) =>
            transport.Json(new Call(HttpMethod.Get, path), new MapFacts(), cancel);

        public Task DeleteAsync(Precondition? condition = null, CancellationToken cancel = default) =>
            transport.Text(new Call(HttpMethod.Delete, path) { Precondition = condition }, cancel);

        /// <summary>The map, in a form that <see cref="PutAsync"/> and <see cref="LocalMap.Create"/> take.</summary>
        public Task<MapSource> ExportAsync(long? version = null, CancellationToken cancel = default) =>
            transport.Json(new Call(HttpMethod.Get, path + "/tiles", new ExportRequest { Version = version }),
                new MapSource(), cancel);

        /// <summary>One page of what happened after a version. With Wait, it waits for something to happen.</summary>
        public Task<ChangesPage> ChangesAsync(ChangesRequest request, CancellationToken cancel = default)
        {
            TimeSpan wait = TimeSpan.FromSeconds(Math.Max(request.Wait ?? 0, 0));
            return transport.Json(new Call(HttpMethod.Get, path + "/changes", request) { Wait = wait },
                new ChangesPage(), cancel);
        }

        /// <summary>Opens a shape.</summary>
        public Task<Edited> CarveAsync(ShapeRequest request, Precondition? condition = null,
            CancellationToken cancel = default) =>
            Post("carve", request, new Edited(), condition, cancel);

        /// <summary>Fills a shape with rock.</summary>
        public Task<Edited> FillAsync(ShapeRequest request, Precondition? condition = null,
            CancellationToken cancel = default) =>
            Post("fill", request, new Edited(), condition, cancel);

        /// <summary>Sets some properties of a shape's tiles.</summary>
        public Task<Edited> PaintAsync(PaintRequest request, Precondition? condition = null,
            CancellationToken cancel = default) =>
            Post("paint", request, new Edited(), condition, cancel);

        /// <summary>Applies edits in order as one version, all or none.</summary>
        public Task<Edited> EditsAsync(EditsRequest request, Precondition? condition = null,
            CancellationToken cancel = default) =>
            Post("edits", request, new Edited(), condition, cancel);

        /// <summary>A route from one position to another, or to the cheapest of several goals.</summary>
        public Task<PathResult> PathAsync(PathQuery query, CancellationToken cancel = default) =>
            Post(query.Route, query, new PathResult(), null, cancel);

        /// <summary>The positions that can be reached.</summary>
        public Task<FloodResult> FloodAsync(FloodQuery query, CancellationToken cancel = default) =>
            Post(query.Route, query, new FloodResult(), null, cancel);

        /// <summary>The cost to or from the nearest source, and the next step, for each position.</summary>
        public Task<FieldResult> FieldAsync(FieldQuery query, CancellationToken cancel = default) =>
            Post(query.Route, query, new FieldResult(), null, cancel);

        /// <summary>Whether a path can be walked, and at what cost.</summary>
        public Task<VerifyResult> VerifyAsync(VerifyQuery query, CancellationToken cancel = default) =>
            Post(query.Route, query, new VerifyResult(), null, cancel);

        /// <summary>Moves many units at once, with no collisions.</summary>
        public Task<CrowdResult> CrowdAsync(CrowdQuery query, CancellationToken cancel = default) =>
            Post(query.Route, query, new CrowdResult(), null, cancel);

        /// <summary>Line of sight.</summary>
        public Task<LosResult> LosAsync(LosQuery query, CancellationToken cancel = default) =>
            Post(query.Route, query, new LosResult(), null, cancel);

        /// <summary>Field of view.</summary>
        public Task<FovResult> FovAsync(FovQuery query, CancellationToken cancel = default) =>
            Post(query.Route, query, new FovResult(), null, cancel);

        /// <summary>One tile, and its place in the world.</summary>
        public Task<TileResult> TileAsync(TileQuery query, CancellationToken cancel = default) =>
            Post(query.Route, query, new TileResult(), null, cancel);

        /// <summary>The solid tiles that a box touches.</summary>
        public Task<OverlapResult> OverlapAsync(OverlapQuery query, CancellationToken cancel = default) =>
            Post(query.Route, query, new OverlapResult(), null, cancel);

        /// <summary>Up to 1024 queries on one version. Each result has the type that its query gives.</summary>
        public async Task<BatchResult> BatchAsync(BatchRequest request, CancellationToken cancel = default)
        {
            var result = new BatchResult(request.Queries.ToArray());
            return (await Post("batch", request, result, null, cancel).ConfigureAwait(false)).StampResults();
        }

        private Task<MapFacts> Put(byte[] body, ImportOptions? options, Precondition? condition,
            CancellationToken cancel) =>
            transport.Json(new Call(HttpMethod.Put, path, options) { Body = body, Precondition = condition },
                new MapFacts(), cancel);

        private Task<T> Post<T>(string route, WireObject request, T result, Precondition? condition,
            CancellationToken cancel)
            where T : WireObject
        {
            var call = new Call(HttpMethod.Post, $"{path}/{route}") { Precondition = condition };
            call.Body = Call.Json(request);
            return transport.Json(call, result, cancel);
        }
    }
}
