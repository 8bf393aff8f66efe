#ifndef SERVER_CLI_COMMANDS_H
#define SERVER_CLI_COMMANDS_H

#include "server/cli/flags.h"

extern const command serve_command, replay_command, convert_command;

#endif
