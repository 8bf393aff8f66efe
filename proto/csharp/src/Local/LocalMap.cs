using System;

namespace Tilepath
{
    public sealed class LocalMapOptions : HistoryOptions
    {
        /// <summary>The number of the first version.</summary>
        public long Version { get; set; } = 1;

        /// <summary>The highest MaxSteps that a query may ask for. A request may spend 1024 times that.</summary>
        public int MaxSteps { get; set; } = Constants.TP_LIMIT_STEPS;
    }

    /// <summary>A map that no server knows of, with the server's edits and queries.</summary>
    public sealed class LocalMap : MapView
    {
        private readonly object editing = new();

        internal LocalMap(History history, StepLimits limits)
            : base(history, limits)
        {
        }

        /// <summary>Makes a map from a size or from rows, such as an export's.</summary>
        public static LocalMap Create(MapSource source, LocalMapOptions? options = null)
        {
            options ??= new LocalMapOptions();
            if (options.Version < 1 || options.MaxSteps is < 1 or > Constants.TP_LIMIT_STEPS)
            {
                throw new ArgumentOutOfRangeException(nameof(options),
                    $"Version must be 1 or more, and MaxSteps 1 to {Constants.TP_LIMIT_STEPS}");
            }
            var history = new History(options);
            history.Restart(MapBuilder.Build(source, options.Version));
            return new LocalMap(history, new StepLimits(options.MaxSteps, 1024L * options.MaxSteps));
        }

        /// <summary>Opens a shape.</summary>
        public Edited Carve(ShapeRequest request) => Shape(EditOp.Carve, request);

        /// <summary>Fills a shape with rock.</summary>
        public Edited Fill(ShapeRequest request) => Shape(EditOp.Fill, request);

        /// <summary>Sets some properties of a shape's tiles.</summary>
        public Edited Paint(PaintRequest request) => Lone(request.IfVersion, request.IfHash, new Edit
        {
            Op = EditOp.Paint,
            Center = request.Center,
            Radius = request.Radius,
            Rect = request.Rect,
            Tiles = request.Tiles,
            Space = request.Space,
            Solid = request.Solid,
            Opaque = request.Opaque,
            Cost = request.Cost,
            Kind = request.Kind,
        });

        /// <summary>Applies edits in order as one version, all or none.</summary>
        public Edited Edits(EditsRequest request) => Apply(request, false);

        private Edited Shape(EditOp op, ShapeRequest request) => Lone(request.IfVersion, request.IfHash, new Edit
        {
            Op = op,
            Center = request.Center,
            Radius = request.Radius,
            Rect = request.Rect,
            Tiles = request.Tiles,
            Space = request.Space,
        });

        private Edited Lone(long? ifVersion, string? ifHash, Edit edit) =>
            Apply(new EditsRequest { Edits = new[] { edit }, IfVersion = ifVersion, IfHash = ifHash }, true);

        private Edited Apply(EditsRequest request, bool isLone)
        {
            lock (editing)
            {
                using Lease lease = History.Lease();
                if (MapEditor.Apply(lease.Snapshot, request, isLone, out int changed) is Snapshot edited)
                {
                    History.Add(lease.Snapshot, edited);
                }
                return new Edited { Changed = changed, Version = Version, Hash = Hash };
            }
        }
    }
}
