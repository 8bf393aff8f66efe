/* Format 1 lists every block of every map in `placements`. Its blocks are valid as they are, so
 * only the trees above them have to be made. */
#include "server/disk/migration.h"

static const char any_loose_end[] =
    "SELECT EXISTS (SELECT block, count(*) FROM placements GROUP BY block"
    " EXCEPT SELECT block, count FROM uses)"
    " OR EXISTS (SELECT map FROM placements EXCEPT SELECT id FROM maps)";

static const char set_aside[] = "ALTER TABLE maps RENAME TO old_maps;"
                                "ALTER TABLE placements RENAME TO old_placements;"
                                "DROP TABLE uses";

#define IN_STRIP(strip)                                                                            \
    " old_placements.map = " strip ".map AND place BETWEEN " strip ".first AND " strip ".last"

/* Roots are numbered after the blocks, and strips after the roots. Equal strips become one. */
static const char make_trees[] =
    "INSERT INTO maps (id, name, width, height, tile_size, origin_x, origin_y, root, version, hash,"
    "  seal) SELECT id, name, width, height, tile_size, origin_x, origin_y,"
    "  id + (SELECT ifnull(max(id), 0) FROM blocks), version, hash, seal FROM old_maps;"

    "CREATE TEMP VIEW spans AS"
    "  WITH RECURSIVE numbers (y) AS (VALUES (0) UNION ALL SELECT y + 1 FROM numbers WHERE y < 63)"
    "  SELECT id AS map, root, y, y * ((width + 63) / 64) AS first,"
    "    (y + 1) * ((width + 63) / 64) - 1 AS last FROM maps, numbers WHERE y * 64 < height;"
    "CREATE TEMP VIEW old_strips AS SELECT *, (SELECT group_concat(place || ':' || block)"
    "  FROM old_placements WHERE" IN_STRIP(
        "spans") ") AS content FROM spans;"
                 "CREATE TEMP TABLE strips (id INTEGER PRIMARY KEY, content TEXT NOT NULL UNIQUE,"
                 "  map INTEGER, first INTEGER, last INTEGER);"
                 "INSERT OR IGNORE INTO strips SELECT NULL, content, map, first, last FROM "
                 "old_strips;"

                 "INSERT INTO placements SELECT id + (SELECT max(root) FROM maps), place - first, "
                 "block"
                 "  FROM strips CROSS JOIN old_placements ON" IN_STRIP(
                     "strips") ";"
                               "INSERT INTO placements SELECT root, y, strips.id + (SELECT "
                               "max(root) FROM maps)"
                               "  FROM old_strips CROSS JOIN strips USING (content);"
                               "INSERT INTO uses " DATABASE_TRUE_USES ";"

                               "DROP TABLE strips; DROP VIEW old_strips; DROP VIEW spans;"
                               "DROP TABLE old_maps; DROP TABLE old_placements";

bool migrate_from_format_1(database *db) {
    char loose[2];
    return database_ask(db, any_loose_end, loose, sizeof loose) &&
           (loose[0] == '0' || database_fail(db, SQLITE_CORRUPT)) &&
           database_run_script(db, set_aside) && database_create_tables(db) &&
           database_run_script(db, make_trees);
}
