using System.Reflection;
using System.Text;

namespace Tilepath.Tests;

/// <summary>Makes calls that are given as a route and JSON through the package's typed methods.</summary>
internal static class Routes
{
    public static readonly string[] Edits = ["carve", "fill", "paint", "edits"];

    public static T Typed<T>(JsonNode body) => (T)(object)Typed(typeof(T), body);

    public static async Task<WireObject> Remote(RemoteMap map, string route, JsonNode body)
    {
        var task = (Task)Invoke(map, route + "Async", body);
        await task;
        return (WireObject)task.GetType().GetProperty("Result")!.GetValue(task)!;
    }

    public static WireObject Local(MapView map, string route, JsonNode body) => (WireObject)Invoke(map, route, body);

    private static object Invoke(object map, string name, JsonNode body)
    {
        MethodInfo method = map.GetType().GetMethods().Where(each =>
            each.Name.Equals(name, StringComparison.OrdinalIgnoreCase))
            .MinBy(each => each.GetParameters().Length)!;
        ParameterInfo[] parameters = method.GetParameters();
        object?[] arguments = [Typed(parameters[0].ParameterType, body), .. new object?[parameters.Length - 1]];
        return method.Invoke(map, BindingFlags.DoNotWrapExceptions, null, arguments, null)!;
    }

    private static WireObject Typed(Type type, JsonNode body)
    {
        var value = (WireObject)Activator.CreateInstance(type)!;
        WireObject.Read(new JsonReader(Encoding.UTF8.GetBytes(body.ToJsonString())), value);
        if (value is BatchRequest batch)
        {
            batch.Queries = body["queries"]!.AsArray().Select(item => BatchItem(item!.DeepClone().AsObject())).ToList();
        }
        JsonNode written = JsonNode.Parse(value.ToString())!;
        True(JsonNode.DeepEquals(body, written), $"{type.Name} holds all of {body.ToJsonString()}; it has {value}");
        return value;
    }

    private static Query BatchItem(JsonObject item)
    {
        Type type = typeof(Query).Assembly.GetType($"Tilepath.{item["query"]}Query", true, true)!;
        item.Remove("query");
        return (Query)Typed(type, item);
    }
}
