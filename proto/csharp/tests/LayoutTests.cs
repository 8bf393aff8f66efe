using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Tilepath.Tests;

/// <summary>States what C# believes of tilepath.h as static assertions, and has the C compiler judge them.</summary>
internal static class LayoutTests
{
    private static readonly Dictionary<Type, string> PublicStructs = new()
    {
        [typeof(Point)] = "tp_point",
        [typeof(IntRect)] = "tp_rect",
        [typeof(WorldBox)] = "tp_box",
        [typeof(Run)] = "tp_run",
        [typeof(FieldTile)] = "tp_field_tile",
        [typeof(FieldExit)] = "tp_exit",
        [typeof(OverlapTile)] = "tp_overlap_tile",
        [typeof(TraceNode)] = "tp_trace_node",
    };

    private static readonly Dictionary<Type, string> EnumPrefixes = new()
    {
        [typeof(QueryStatus)] = "STATUS",
        [typeof(Reason)] = "REASON",
        [typeof(UnitStatus)] = "UNIT",
        [typeof(CoordinateSpace)] = "SPACE",
        [typeof(Diagonal)] = "DIAGONAL",
        [typeof(Algorithm)] = "ALGORITHM",
        [typeof(Heuristic)] = "HEURISTIC",
        [typeof(Tie)] = "TIE",
        [typeof(SightMode)] = "SIGHT",
        [typeof(StoppedBy)] = "STOPPED_BY",
        [typeof(RangeShape)] = "RANGE",
        [typeof(Facing)] = "FACING",
        [typeof(FieldDirection)] = "DIRECTION",
        [typeof(ListEncoding)] = "ENCODING",
        [typeof(EditOp)] = "EDIT",
    };

    public static async Task StructsEnumsAndMacrosAreTheHeaders()
    {
        Type[] native = [.. typeof(Point).Assembly.GetTypes().Where(type => type.Name.StartsWith("tp_"))];
        string[] claims =
        [
            .. native.Where(type => !type.IsEnum).SelectMany(type => Layout(type, type.Name)),
            .. PublicStructs.SelectMany(pair => Layout(pair.Key, pair.Value)),
            .. native.Where(type => type.IsEnum).Append(typeof(Constants)).SelectMany(type =>
                Values(type, name => name)),
            .. EnumPrefixes.SelectMany(pair =>
                Values(pair.Key, name => $"TP_{pair.Value}_{Snake(name).ToUpperInvariant()}")),
            $"TP_TILE(1, 0, 7) == {Constants.TP_TILE(true, false, 7)}",
            $"TP_TILE_COST(27) == {Constants.TP_TILE_COST(27)}",
            $"TP_PAINT_KIND(5) == {Constants.TP_PAINT_KIND(5)}",
        ];
        True(claims.Length > 500);
        using var shell = new Shell();
        shell.Write("layout.c", "#include <tilepath.h>\n" + string.Concat(claims.Select(claim =>
            $"_Static_assert({claim}, \"{claim}\");\n")));
        await shell.Run("sh", "-c", "${CC:-cc} -std=c11 -fsyntax-only -I \"$0\" layout.c",
            Path.GetFullPath("lib/include"));
    }

    private static IEnumerable<string> Layout(Type type, string name)
    {
        yield return $"sizeof({name}) == {SizeOf(type)}";
        foreach (FieldInfo field in type.GetFields(BindingFlags.Public | BindingFlags.Instance))
        {
            string member = Snake(field.Name) + (field.FieldType == typeof(Word) ? "_word" : "");
            yield return $"offsetof({name}, {member}) == {Marshal.OffsetOf(type, field.Name)}";
            yield return $"sizeof((({name} *)0)->{member}) == {SizeOf(field.FieldType)}";
        }
    }

    private static IEnumerable<string> Values(Type type, Func<string, string> macro) =>
        type.GetFields().Where(field => field.IsLiteral).Select(field =>
            $"{macro(field.Name)} == {field.GetRawConstantValue()}");

    private static int SizeOf(Type type) =>
        type.IsPointer
            ? IntPtr.Size
            : (int)typeof(Unsafe).GetMethod(nameof(Unsafe.SizeOf))!.MakeGenericMethod(type).Invoke(null, null)!;

    private static string Snake(string name) => Regex.Replace(name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant();
}
