using System.Diagnostics;
using System.Reflection;

namespace Tilepath.Tests;

/// <summary>Runs every public method of the classes named *Tests, from the top of the checkout.</summary>
internal static class Runner
{
    private static async Task<int> Main(string[] words)
    {
        var tests = typeof(Runner).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests"))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .Select(method => (Name: $"{method.DeclaringType!.Name}.{method.Name}", Method: method))
            .Where(test => words.Length == 0 || words.Any(test.Name.Contains)).ToList();
        int failures = 0;
        foreach (var (name, method) in tests)
        {
            var clock = Stopwatch.StartNew();
            try
            {
                await Task.Run(() => method.Invoke(null, BindingFlags.DoNotWrapExceptions, null, null, null) as Task
                    ?? Task.CompletedTask)
                    .WaitAsync(TimeSpan.FromMinutes(5));
                Console.WriteLine($"ok    {name} ({clock.Elapsed.TotalSeconds:F1} s)");
            }
            catch (Exception failure)
            {
                failures++;
                Console.WriteLine($"FAIL  {name}: {failure}");
            }
        }
        Console.WriteLine($"{tests.Count - failures} of {tests.Count} passed");
        return failures == 0 && tests.Count > 0 ? 0 : 1;
    }
}
