# The .NET SDK. Make `dotnet-sdk` first, then run $(DOTNET). `make run` and `make test` need neither.

DOTNET_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/tilepath/dotnet-8
SYSTEM_DOTNET := $(shell command -v dotnet)

# Nothing is reported or fetched, and no build server outlives a command. The only package source
# is a folder without packages, unless a command gives --source. ICU need not be installed.
DOTNET = env DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false \
	DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK=1 \
	DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_CLI_USE_MSBUILD_SERVER=0 \
	MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false NuGetAudit=false \
	RestoreSources=$(abspath .ci) \
	$(or $(SYSTEM_DOTNET),DOTNET_ROOT=$(DOTNET_CACHE)/lib/dotnet $(DOTNET_CACHE)/lib/dotnet/dotnet)

.PHONY: dotnet-sdk
dotnet-sdk:
	$(if $(SYSTEM_DOTNET),,$(Q)sh proto/csharp/install-sdk.sh $(DOTNET_CACHE))
