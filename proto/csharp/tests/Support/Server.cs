using System.Diagnostics;

namespace Tilepath.Tests;

/// <summary>The real server, on a free port of this machine.</summary>
internal sealed class Server : IDisposable
{
    private Process process;

    public Server(params string[] flags)
    {
        (process, Url) = Start(0, flags);
        Client = new TilepathClient(Url);
    }

    public string Url { get; }

    public TilepathClient Client { get; }

    /// <summary>Makes a map of two rooms, which a carve at (2, 1) joins.</summary>
    public async Task<RemoteMap> Cave()
    {
        RemoteMap cave = Client.Map("cave");
        await cave.PutAsync(new MapSource { Rows = ["..#..", "..#..", "..#.."] });
        return cave;
    }

    public void Stop()
    {
        process.Kill();
        process.WaitForExit();
    }

    /// <summary>After <see cref="Stop"/>, on the same port.</summary>
    public void StartAgain(params string[] flags)
    {
        process.Dispose();
        (process, _) = Start(new Uri(Url).Port, flags);
    }

    public void Dispose()
    {
        Client.Dispose();
        Stop();
        process.Dispose();
    }

    private static (Process, string) Start(int port, string[] flags)
    {
        string program = Environment.GetEnvironmentVariable("TILEPATH") ?? "build/tilepath";
        var start = new ProcessStartInfo(program,
            ["serve", "--threads", "1", "--port", $"{port}", .. flags])
        { RedirectStandardOutput = true };
        start.Environment.Remove("LD_LIBRARY_PATH");
        Process process = Process.Start(start)!;
        return (process, process.StandardOutput.ReadLine()?.Split(' ')[^1]
            ?? throw new IOException("the server did not start"));
    }
}
