using System;
using System.Collections.Generic;
using System.Linq;

namespace Tilepath
{
    /// <summary>
    /// A map in this process: a <see cref="Replica"/> or a <see cref="LocalMap"/>. Its queries take and
    /// give what <see cref="RemoteMap"/>'s do, but at once. Any number of threads may use it together:
    /// each query runs on one whole version, whatever is edited, synced or disposed of meanwhile.
    /// </summary>
    public abstract class MapView : IDisposable
    {
        private protected MapView(History history, StepLimits limits) => (History, Limits) = (history, limits);

        public long Version => History.Newest.Version;

        public string Hash => History.Newest.Hash;

        public int Width => History.Newest.Facts.width;

        public int Height => History.Newest.Facts.height;

        public int TileSize => History.Newest.Facts.tile_size;

        public Point Origin => History.Newest.Facts.origin;

        internal History History { get; }

        internal StepLimits Limits { get; set; }

        /// <summary>A route from one position to another, or to the cheapest of several goals.</summary>
        public PathResult Path(PathQuery query) => Ask(query, new PathResult());

        /// <summary>
        /// The same, but it overwrites <paramref name="result"/> and its lists, and returns it. Once warm,
        /// a query without Trace allocates nothing.
        /// </summary>
        public PathResult Path(PathQuery query, PathResult result) => Ask(query, result);

        /// <summary>The positions that can be reached.</summary>
        public FloodResult Flood(FloodQuery query) => Ask(query, new FloodResult());

        /// <summary>The cost to or from the nearest source, and the next step, for each position.</summary>
        public FieldResult Field(FieldQuery query) => Ask(query, new FieldResult());

        /// <summary>Whether a path can be walked, and at what cost.</summary>
        public VerifyResult Verify(VerifyQuery query) => Ask(query, new VerifyResult());

        /// <summary>Moves many units at once, with no collisions.</summary>
        public CrowdResult Crowd(CrowdQuery query) => Ask(query, new CrowdResult());

        /// <summary>Line of sight.</summary>
        public LosResult Los(LosQuery query) => Ask(query, new LosResult());

        /// <summary>Field of view.</summary>
        public FovResult Fov(FovQuery query) => Ask(query, new FovResult());

        /// <summary>One tile, and its place in the world.</summary>
        public TileResult Tile(TileQuery query) => Ask(query, new TileResult());

        /// <summary>The solid tiles that a box touches.</summary>
        public OverlapResult Overlap(OverlapQuery query) => Ask(query, new OverlapResult());

        /// <summary>Up to 1024 queries on one version. Each result has the type that its query gives.</summary>
        public BatchResult Batch(BatchRequest request)
        {
            request.CheckRanges();
            Query[] queries = request.Queries.ToArray();
            StepLimits limits = Limits;
            long budgets = 0;
            ForEach(queries, query =>
            {
                Refuse.If(query.Version != null, "version", "to one query of a batch, as it stands beside queries");
                Refuse.If(query.IfHash != null, "if_hash", "to one query of a batch, as it stands beside queries");
                budgets += limits.Check(query);
            });
            limits.CheckSum(budgets, "queries");

            using Lease lease = History.Lease(request.Version);
            Snapshot snapshot = lease.Snapshot;
            snapshot.CheckHash(request.IfHash);
            CheckShared(request, queries, snapshot);
            var results = new List<QueryResult>(queries.Length);
            ForEach(queries, query => results.Add(Answer(query, query.NewResult(), snapshot, request)));
            return new BatchResult(queries) { Version = snapshot.Version, Hash = snapshot.Hash, Results = results };
        }

        /// <summary>
        /// The map, in a form that <see cref="RemoteMap.PutAsync"/> and <see cref="LocalMap.Create"/> take.
        /// </summary>
        public MapSource Export(long? version = null)
        {
            using Lease lease = History.Lease(version);
            return MapExporter.Export(lease.Snapshot);
        }

        /// <summary>
        /// A copy of the newest version to edit, with its number and limits but no past. The two share
        /// memory, but nothing that happens to one reaches the other.
        /// </summary>
        public LocalMap Fork() => new(History.Fork(), Limits);

        /// <summary>Frees the map now, rather than when it is collected. Its forks live on.</summary>
        public virtual void Dispose()
        {
            History.Dispose();
            GC.SuppressFinalize(this);
        }

        private static void ForEach(Query[] queries, Action<Query> action)
        {
            for (int i = 0; i < queries.Length; i++)
            {
                try
                {
                    action(queries[i] ?? throw Refuse.Field(null, "an entry may not be null"));
                }
                catch (TilepathException refusal) when (!refusal.IsInSharedList)
                {
                    refusal.Within("queries", i);
                    throw;
                }
            }
        }

        // Even lists that serve no query must be sound. Each query holds them to its own space too.
        private static unsafe void CheckShared(BatchRequest request, Query[] queries, Snapshot snapshot)
        {
            bool isInWorld = queries.Any(query => query.IsInWorld && query is not TileQuery);
            CoordinateSpace space = isInWorld ? CoordinateSpace.World : CoordinateSpace.Tiles;
            using Workspace workspace = Workspace.Borrow();
            Coordinates.Of(space).Copy(workspace, request.Blocked, "blocked", out _);
            new QueryContext(snapshot, workspace).Avoid(request.Avoid, space, out _);
        }

        private static T Answer<T>(Query query, T result, Snapshot snapshot, BatchRequest? batch = null)
            where T : QueryResult
        {
            using Workspace workspace = Workspace.Borrow();
            query.Answer(new QueryContext(snapshot, workspace, batch), result);
            (result.Version, result.Hash) = (snapshot.Version, snapshot.Hash);
            return result;
        }

        private T Ask<T>(Query query, T result)
            where T : QueryResult
        {
            StepLimits limits = Limits;
            limits.CheckSum(limits.Check(query ?? throw new ArgumentNullException(nameof(query))), "max_steps");
            using Lease lease = History.Lease(query.Version);
            lease.Snapshot.CheckHash(query.IfHash);
            return Answer(query, result ?? throw new ArgumentNullException(nameof(result)), lease.Snapshot);
        }
    }
}
