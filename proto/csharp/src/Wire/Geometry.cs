using System;

namespace Tilepath
{
    /// <summary>A tile, or a place in the world. A tuple such as <c>(3, 4)</c> converts to one.</summary>
    public readonly struct Point : IEquatable<Point>
    {
        public readonly int X;
        public readonly int Y;

        public Point(int x, int y) => (X, Y) = (x, y);

        public static implicit operator Point((int X, int Y) pair) => new(pair.X, pair.Y);

        public static bool operator ==(Point left, Point right) => left.Equals(right);

        public static bool operator !=(Point left, Point right) => !left.Equals(right);

        public void Deconstruct(out int x, out int y) => (x, y) = (X, Y);

        public bool Equals(Point other) => X == other.X && Y == other.Y;

        public override bool Equals(object? obj) => obj is Point other && Equals(other);

        public override int GetHashCode() => unchecked((X * 8191) + Y);

        public override string ToString() => (X, Y).ToString();
    }

    /// <summary>A rectangle, in tiles or world units.</summary>
    public readonly struct IntRect
    {
        public readonly int X;
        public readonly int Y;
        public readonly int Width;
        public readonly int Height;

        public IntRect(int x, int y, int width, int height) =>
            (X, Y, Width, Height) = (x, y, width, height);

        public override string ToString() => (X, Y, Width, Height).ToString();
    }

    /// <summary>A place in the world, which may be too far out for a <see cref="Point"/>.</summary>
    public readonly struct WorldPoint
    {
        public readonly long X;
        public readonly long Y;

        public WorldPoint(long x, long y) =>
            (X, Y) = (x, y);

        public override string ToString() => (X, Y).ToString();
    }

    /// <summary>A box in world units. The max edges are excluded.</summary>
    public readonly struct WorldBox
    {
        public readonly long MinX;
        public readonly long MinY;
        public readonly long MaxX;
        public readonly long MaxY;

        public WorldBox(long minX, long minY, long maxX, long maxY) =>
            (MinX, MinY, MaxX, MaxY) = (minX, minY, maxX, maxY);

        public override string ToString() => (MinX, MinY, MaxX, MaxY).ToString();
    }
}
