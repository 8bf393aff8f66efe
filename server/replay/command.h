#ifndef SERVER_REPLAY_COMMAND_H
#define SERVER_REPLAY_COMMAND_H

#include "server/cli/flags.h"

extern const command replay_command;

#endif
