// The items of results' lists. All but FieldRun are laid out as in tilepath.h.
namespace Tilepath
{
    /// <summary>A longest unbroken piece of a row.</summary>
    public readonly struct Run
    {
        public readonly Point At;
        public readonly int Length;

        public Run(Point at, int length) =>
            (At, Length) = (at, length);

        public override string ToString() => (At, Length).ToString();
    }

    /// <summary>A position, the next one on its route, and the route's cost.</summary>
    public readonly struct FieldTile
    {
        public readonly Point At;
        public readonly Point Link;
        public readonly long Cost;

        public FieldTile(Point at, Point link, long cost) =>
            (At, Link, Cost) = (at, link, cost);

        public override string ToString() => (At, Link, Cost).ToString();
    }

    /// <summary>A piece of a row. Each link is a direction as on a number pad, or P for a portal.</summary>
    public readonly struct FieldRun
    {
        public readonly Point At;
        public readonly string Links;

        public FieldRun(Point at, string links) =>
            (At, Links) = (at, links);

        public override string ToString() => (At, Links).ToString();
    }

    /// <summary>Where a link of P leads.</summary>
    public readonly struct FieldExit
    {
        public readonly Point At;
        public readonly Point Link;

        public FieldExit(Point at, Point link) =>
            (At, Link) = (at, link);

        public override string ToString() => (At, Link).ToString();
    }

    /// <summary>A solid tile, and its place in the world.</summary>
    public readonly struct OverlapTile
    {
        public readonly Point At;
        public readonly WorldBox Bounds;

        public OverlapTile(Point at, WorldBox bounds) =>
            (At, Bounds) = (at, bounds);

        public override string ToString() => (At, Bounds).ToString();
    }

    /// <summary>A position that a search opened, with its cost so far and its estimate of the rest.</summary>
    public readonly struct TraceNode
    {
        public readonly Point At;
        public readonly long G;
        public readonly long H;

        public TraceNode(Point at, long g, long h) =>
            (At, G, H) = (at, g, h);

        public override string ToString() => (At, G, H).ToString();
    }
}
