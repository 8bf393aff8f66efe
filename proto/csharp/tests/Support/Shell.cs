using System.Diagnostics;

namespace Tilepath.Tests;

/// <summary>An empty folder outside the checkout, and commands run in it.</summary>
internal sealed class Shell : IDisposable
{
    private readonly string folder = Directory.CreateTempSubdirectory("tilepath-").FullName;

    public string PathOf(string name) => Path.Combine(folder, name);

    public string Write(string name, string text)
    {
        File.WriteAllText(PathOf(name), text);
        return PathOf(name);
    }

    /// <summary>
    /// Gives what the command prints. It sees neither the checkout's library nor any cache of packages.
    /// </summary>
    public async Task<string> Run(string program, params string[] arguments)
    {
        var start = new ProcessStartInfo(program, arguments)
        {
            WorkingDirectory = folder,
            RedirectStandardOutput = true
        };
        start.Environment.Remove("LD_LIBRARY_PATH");
        start.Environment.Remove("ArtifactsPath");
        start.Environment.Remove("RestoreSources");
        start.Environment["NUGET_PACKAGES"] = PathOf(".packages");
        using Process process = Process.Start(start)!;
        string printed = await process.StandardOutput.ReadToEndAsync();
        await process.WaitForExitAsync();
        Equal(0, process.ExitCode, $"{program} printed {printed}");
        return printed;
    }

    public void Dispose() => Directory.Delete(folder, true);
}
