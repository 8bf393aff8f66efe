using System.IO.Compression;
using System.Text.RegularExpressions;

namespace Tilepath.Tests;

internal static class PackageTests
{
    private static readonly string Folder = Path.Combine(Environment.GetEnvironmentVariable("ArtifactsPath")
        ?? "build/csharp", "packages");

    public static async Task TheReadmesExampleRunsFromThePackage()
    {
        string example = Regex.Match(File.ReadAllText("proto/csharp/README.md"), "```csharp\n(.*?)```",
            RegexOptions.Singleline).Groups[1].Value;
        string dotnet = Environment.ProcessPath!;
        using var server = new Server();
        using var shell = new Shell();
        await shell.Run(dotnet, "new", "console", "--name", "Game", "--output", ".", "--no-restore",
            "--no-update-check");
        shell.Write("nuget.config", $"""<configuration><packageSources><clear/><add key="local" value="{Path.GetFullPath(Folder)}"/></packageSources></configuration>""");
        shell.Write("Program.cs", example.Replace("http://127.0.0.1:8080", server.Url));
        await shell.Run(dotnet, "add", "package", "Tilepath");
        string promised = string.Concat(Regex.Matches(example, @"WriteLine.*// (.*\n)").Select(line =>
            line.Groups[1].Value));
        Equal("Unreachable\nFound 40\nFound 40\n", promised);
        Equal(promised, await shell.Run(dotnet, "run", "--no-restore"));
    }

    public static void ThePackageDependsOnNothingAndGeneratesNoCode()
    {
        using ZipArchive package = ZipFile.OpenRead(Directory.GetFiles(Folder, "*.nupkg").Single());
        True(package.GetEntry("lib/netstandard2.1/Tilepath.dll") != null);
        Equal(File.Exists(Path.Combine(Folder, "../../windows/tilepath.dll")),
            package.GetEntry("runtimes/win-x64/native/tilepath.dll") != null);
        using var specification = new StreamReader(package.GetEntry("Tilepath.nuspec")!.Open());
        True(!specification.ReadToEnd().Contains("<dependency "));

        System.Reflection.Assembly assembly = typeof(Replica).Assembly;
        Equal("netstandard", assembly.GetReferencedAssemblies().Single().Name);
        string metadata = File.ReadAllText(assembly.Location, System.Text.Encoding.Latin1);
        True(metadata.Contains("System.Net.Http\0"));
        foreach (string banned in (string[])["System.Reflection.Emit",
            "System.Linq.Expressions",
            "Activator",
            "GetFunctionPointerForDelegate"])
        {
            True(!metadata.Contains(banned), $"it does not use {banned}");
        }
    }
}
