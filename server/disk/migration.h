/* Brings a store of an earlier format up to date. */
#ifndef SERVER_DISK_MIGRATION_H
#define SERVER_DISK_MIGRATION_H

#include "server/disk/database.h"

/* It runs inside the caller's transaction, so it is all or nothing. */
bool migrate_from_format_1(database *db);

#endif
