/* libtilepath: deterministic paths, floods and sight on editable tile maps.
 *
 * rules.md fixes every answer. These conventions hold for each call unless it says otherwise.
 *
 * Ownership  A call borrows its arguments until it returns. Arrays in a result belong to the
 *            scratch, and last until its next query begins, even one that fails, or until it is
 *            trimmed or destroyed. So copy one before giving it to a query on the same scratch.
 * Threads    Any call may be made from any thread: there is no global state. A map never changes,
 *            so any number of threads may query, edit, retain and release it at once, while a
 *            reference keeps it alive. A scratch serves one thread at a time.
 * Errors     A call that returns anything but TP_OK has changed no map and leaked nothing, and its
 *            result is not to be read. A call that returns no tp_error cannot fail. No pointer may
 *            be NULL, but for that of an empty list.
 * Queries    The calls that take a scratch and options may each return TP_ERROR_ARGUMENT,
 *            TP_ERROR_MEMORY or TP_ERROR_WORK_LIMIT, and the scratch stays usable. Every outcome of
 *            a search, "no route" too, is TP_OK. `max_steps` is 1 to TP_LIMIT_STEPS.
 * Growth     Start each options struct from its tp_..._defaults() and leave `reserved` alone:
 *            later releases put new fields there. A `reserved` that is not 0 is TP_ERROR_ARGUMENT,
 *            so an older library never ignores a newer option. Enums may gain values.
 */
#ifndef TILEPATH_H
#define TILEPATH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(TP_BUILDING_DLL)
#define TP_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TP_API __attribute__((visibility("default")))
#else
#define TP_API
#endif

#if defined(__GNUC__)
#define TP_EXTENSION __extension__
#else
#define TP_EXTENSION
#endif

/* An ordinary field, which takes the place of one word of `reserved` on every platform. Unless its
 * comment says otherwise, it is 0 or NULL by default. */
#define TP_ADDED(type, name)                                                                       \
    TP_EXTENSION union {                                                                           \
        type name;                                                                                 \
        uint64_t name##_word;                                                                      \
    }

#define TP_RELEASE "1.1.0"
/* Names how `shortest` counts its steps, and how crowds move: see "The exception" in rules.md. */
#define TP_ENGINE 2

#define TP_MAX_STEPS 4096 /* the default budget */
#define TP_MAX_PATH 512   /* the default number of positions returned */

/* The highest values that a call accepts. */
#define TP_LIMIT_SIDE 4096
#define TP_LIMIT_STEPS 1048576
#define TP_LIMIT_PATH 65536
#define TP_LIMIT_TILE_COORDINATE 1000000
#define TP_LIMIT_WORLD_COORDINATE 1000000000
#define TP_LIMIT_COST 255
#define TP_LIMIT_UNIT_SIZE 16
#define TP_LIMIT_BLOCKED 4096
#define TP_LIMIT_GOALS 1024 /* and a field's sources */
#define TP_LIMIT_WEIGHT_PERCENT 10000
#define TP_LIMIT_MOVES 32
#define TP_LIMIT_MOVE_LENGTH 16
#define TP_LIMIT_RADIUS 1024 /* of a field of view, and `within` */
#define TP_LIMIT_OBSERVERS 1024
#define TP_LIMIT_KIND 63
#define TP_LIMIT_PROFILES 16
#define TP_LIMIT_PROFILE_NAME 64
#define TP_LIMIT_PORTALS 4096
#define TP_LIMIT_AVOID 256
#define TP_LIMIT_SOURCE_COST 1000000
#define TP_LIMIT_ONLY 4096
#define TP_LIMIT_UNITS 1024
#define TP_LIMIT_TICKS 64
#define TP_LIMIT_MEMORY ((UINT64_C(1) << 53) - 1) /* a unit's */

/* ---- Basics ---- */

typedef enum tp_error {
    TP_OK,
    TP_ERROR_ARGUMENT,    /* a value is outside its range, or a needed pointer is NULL */
    TP_ERROR_MEMORY,      /* the allocator returned NULL */
    TP_ERROR_WORK_LIMIT,  /* only after tp_scratch_limit_work() */
    TP_ERROR_PORTAL_LIMIT /* an edit would give the map more than TP_LIMIT_PORTALS */
} tp_error;

typedef enum tp_status {
    TP_STATUS_FOUND,
    TP_STATUS_UNREACHABLE,
    TP_STATUS_EXHAUSTED, /* out of budget, which never means "no" */
    TP_STATUS_COMPLETE,
    TP_STATUS_VALID,
    TP_STATUS_INVALID
} tp_status;

typedef enum tp_reason {
    TP_REASON_NONE,
    TP_REASON_START_OUTSIDE,
    TP_REASON_START_BLOCKED,
    TP_REASON_GOAL_OUTSIDE,
    TP_REASON_GOAL_BLOCKED,
    TP_REASON_NO_ROUTE,
    TP_REASON_BLOCKED, /* this and the next two are tp_verify()'s */
    TP_REASON_NOT_ADJACENT,
    TP_REASON_DIAGONAL,
    TP_REASON_TOO_FAR /* in place of TP_REASON_NO_ROUTE, where there is a `max_cost` */
} tp_reason;

typedef struct tp_point {
    int32_t x, y;
} tp_point;

typedef struct tp_rect {
    int32_t x, y, width, height;
} tp_rect;

/* In world coordinates. The max edges are excluded. */
typedef struct tp_box {
    int64_t min_x, min_y, max_x, max_y;
} tp_box;

/* In a query with TP_SPACE_WORLD, each point stands for the tile that holds it, and each in the
 * result is a tile's centre. A point whose tile is past TP_LIMIT_TILE_COORDINATE is refused. */
typedef enum tp_space { TP_SPACE_TILES, TP_SPACE_WORLD } tp_space;

/* `allocate` returns memory aligned as malloc's is, or NULL. `release` is told the size that was
 * asked for. Both are called from whichever thread edits or releases a map, or uses a scratch, so
 * they must be thread-safe if several do. The struct is copied; `context` must outlive everything
 * made with it. A NULL allocator means malloc and free. */
typedef struct tp_allocator {
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory, size_t size);
    void *context;
} tp_allocator;

/* TP_RELEASE and TP_ENGINE of the library that is linked. The string is static. */
TP_API const char *tp_release(void);
TP_API int32_t tp_engine(void);

/* A static string in English, for any value. */
TP_API const char *tp_error_text(tp_error error);

/* ---- Maps ---- */

typedef struct tp_map tp_map;

/* solid + 2 * opaque + 4 * (cost - 1): the word that the hash sums. */
typedef uint16_t tp_tile;
#define TP_TILE_OPEN 0
#define TP_TILE_SOLID 1
#define TP_TILE_OPAQUE 2
#define TP_TILE_ROCK 3
#define TP_TILE(solid, opaque, cost)                                                               \
    ((tp_tile)(((solid) ? 1 : 0) + ((opaque) ? 2 : 0) + 4 * ((cost)-1)))
#define TP_TILE_COST(tile) (((tile) >> 2) + 1)

/* A way of moving. A factor multiplies a tile's cost, and one of 0 closes the tile. */
typedef struct tp_profile {
    const char *name; /* 1 to TP_LIMIT_PROFILE_NAME of A-Z a-z 0-9 _ . -, first a letter or digit */
    int32_t size;     /* the default for its queries; 1 by default */
    int32_t solid_factor;                    /* for solid tiles; 0 by default */
    uint8_t kind_factors[TP_LIMIT_KIND + 1]; /* all 1 by default */
    uint64_t reserved[4];
} tp_profile;

TP_API tp_profile tp_profile_defaults(void);

/* A one-way hop between two tiles of the map that are at least 2 apart on some axis. */
typedef struct tp_portal {
    tp_point from, to;
    int32_t cost; /* 0 to TP_LIMIT_COST, added to that of the position entered */
    uint32_t reserved[1];
} tp_portal;

/* All zeroes are its defaults. */
typedef struct tp_map_extras {
    const uint8_t *kinds;       /* width * height, row by row; or NULL for 0 everywhere */
    const tp_profile *profiles; /* no two of one name */
    const tp_portal *portals;   /* no two with the same ends */
    uint32_t profile_count, portal_count;
    uint64_t reserved[8];
} tp_map_extras;

typedef struct tp_map_options {
    int32_t width, height; /* in tiles */
    int32_t tile_size;     /* a tile's side in world units; 1 by default */
    tp_point origin;       /* where the top left corner is in the world */
    const tp_tile *tiles;  /* width * height, row by row; or NULL for `fill` everywhere */
    tp_tile fill;          /* TP_TILE_OPEN by default */
    TP_ADDED(const tp_map_extras *, extras);
    uint64_t reserved[3];
} tp_map_options;

typedef struct tp_map_facts {
    int32_t width, height;
    int32_t tile_size;
    tp_point origin;
    uint64_t hash;
    uint64_t reserved[4];
} tp_map_facts;

TP_API tp_map_options tp_map_defaults(void);

/* Makes a map, copying all that it is given. The caller owns one reference to `*map`. All its later
 * versions use the same allocator. TP_ERROR_ARGUMENT: a side outside 1 to TP_LIMIT_SIDE, a
 * `tile_size` under 1, a world box past TP_LIMIT_WORLD_COORDINATE, a tile that TP_TILE() cannot
 * make, a kind, profile or portal that breaks its rules, or an allocator lacking a function.
 * TP_ERROR_MEMORY. */
TP_API tp_error tp_map_create(const tp_map_options *options, const tp_allocator *allocator,
                              tp_map **map);

/* Adds a reference and returns `map`. As maps never change, this is also how to copy one. */
TP_API tp_map *tp_map_retain(tp_map *map);

/* Drops a reference; the last frees what no other version shares. NULL is allowed. */
TP_API void tp_map_release(tp_map *map);

/* The facts belong to the map, and last as long as it does. */
TP_API const tp_map_facts *tp_map_describe(const tp_map *map);

/* Copies a rectangle of tiles, row by row, into the caller's array of width * height.
 * TP_ERROR_ARGUMENT: the rectangle does not lie in the map. */
TP_API tp_error tp_map_read(const tp_map *map, tp_rect area, tp_tile *tiles);

/* The same for their kinds. */
TP_API tp_error tp_map_read_kinds(const tp_map *map, tp_rect area, uint8_t *kinds);

/* These lists belong to the map. Profiles are in byte order of name, and portals in order of the
 * index of `from`, then of `to`. Versions between which no edit changed a list give the same
 * pointer. */
TP_API const tp_profile *tp_map_profiles(const tp_map *map, uint32_t *count);
TP_API const tp_portal *tp_map_portals(const tp_map *map, uint32_t *count);

/* Gives a map with the same tiles and portals, which it shares, and these profiles in place of its
 * own. The caller owns one reference to `*made`. TP_ERROR_ARGUMENT, TP_ERROR_MEMORY. */
TP_API tp_error tp_map_with_profiles(tp_map *map, const tp_profile *profiles, uint32_t count,
                                     tp_map **made);

/* Calls `visit` for each block in which the tiles or kinds of two maps of one size differ. Blocks
 * are TP_BLOCK_SIDE square, aligned, and clipped to the map. Between versions of one map, the time
 * follows what was edited. `visit` runs on the calling thread, may use both maps, and returns false
 * to stop. TP_ERROR_ARGUMENT: the sizes differ. */
#define TP_BLOCK_SIDE 64
TP_API tp_error tp_map_diff(const tp_map *before, const tp_map *after,
                            bool (*visit)(void *context, tp_rect block), void *context);

/* Maps that were made apart, such as those read from files, share no memory even where they are
 * alike. A pool makes them share it. It serves one thread at a time. */
typedef struct tp_pool tp_pool;

/* The caller owns `*pool`. TP_ERROR_ARGUMENT: the allocator lacks a function. TP_ERROR_MEMORY. */
TP_API tp_error tp_pool_create(const tp_allocator *allocator, tp_pool **pool);

/* The pool keeps all that it was given until this call. Its maps outlive it. NULL is allowed. */
TP_API void tp_pool_destroy(tp_pool *pool);

/* Gives a map equal to `map` that shares each block and index that it has in common with any map
 * that the pool gave before. The caller owns one reference to `*shared`, and frees the duplicates
 * by releasing `map`. For an edited version of one of the pool's maps, the time follows what was
 * edited. TP_ERROR_ARGUMENT: the map's allocator is not the pool's. TP_ERROR_MEMORY. */
TP_API tp_error tp_pool_share(tp_pool *pool, tp_map *map, tp_map **shared);

/* The bytes that these maps hold from their allocators, with whatever they share counted once.
 * The caller owns a reference for each place in the list. Its time follows the figure, and its
 * working memory comes from `allocator`. TP_ERROR_ARGUMENT, TP_ERROR_MEMORY. */
TP_API tp_error tp_map_memory(const tp_map *const *maps, size_t count,
                              const tp_allocator *allocator, size_t *bytes);

/* ---- Edits ---- */

typedef enum tp_edit_op {
    TP_EDIT_CARVE,
    TP_EDIT_FILL,
    TP_EDIT_PAINT,
    TP_EDIT_CONNECT,   /* adds or replaces a portal. This and the next ignore the shape's fields */
    TP_EDIT_DISCONNECT /* removes one, if it is there */
} tp_edit_op;
typedef enum tp_edit_shape { TP_SHAPE_CIRCLE, TP_SHAPE_RECT, TP_SHAPE_TILES } tp_edit_shape;
typedef enum tp_paint { TP_PAINT_KEEP, TP_PAINT_CLEAR, TP_PAINT_SET } tp_paint;

/* A value for an edit's `kind`, in which 0 has to mean "keep it"; and the kind in such a value. */
#define TP_PAINT_KIND(kind) (256 + (kind))
#define TP_PAINTED_KIND(value) ((value)-256)

typedef struct tp_edit {
    tp_edit_op op;
    tp_edit_shape shape; /* which of the next fields give the tiles */
    tp_space space;      /* that they are measured in */
    tp_point center;     /* TP_SHAPE_CIRCLE */
    int32_t radius;
    tp_rect rect;          /* TP_SHAPE_RECT */
    const tp_point *tiles; /* TP_SHAPE_TILES */
    uint32_t tile_count;
    tp_paint solid, opaque;   /* TP_EDIT_PAINT */
    int32_t cost;             /* TP_EDIT_PAINT, where 0 keeps it; or TP_EDIT_CONNECT */
    TP_ADDED(int32_t, kind);  /* TP_EDIT_PAINT: TP_PAINT_KIND(k), or 0 to keep it */
    TP_ADDED(tp_point, from); /* this and `to`: the ends of a portal */
    TP_ADDED(tp_point, to);
    uint64_t reserved[1];
} tp_edit;

TP_API tp_edit tp_edit_defaults(void);

/* Applies the edits in order and gives a new version, which shares all that they left alone.
 * `map` is unchanged. The caller owns one reference to `*edited`, which is `map` itself when no
 * tile or portal changed, and still owns its reference to `map`. `changed` may be NULL.
 * TP_ERROR_ARGUMENT: a value out of range, a paint that sets nothing, another op that sets
 * something, or ends that no portal may have. TP_ERROR_PORTAL_LIMIT, TP_ERROR_MEMORY. After any,
 * none of the edits is applied. */
TP_API tp_error tp_map_edit(tp_map *map, const tp_edit *edits, uint32_t count, tp_map **edited,
                            uint32_t *changed);

/* The tiles in the bounding box of a circle or rect, clipped to the map: what the edit may cost.
 * It is 0 for a list of tiles or a portal, and for an edit that tp_map_edit() would refuse. */
TP_API uint32_t tp_edit_area(const tp_map *map, const tp_edit *edit);

/* ---- Scratch ---- */

/* A query's working memory. It grows to fit the largest query so far and is then reused, with any
 * map. It never affects an answer. */
typedef struct tp_scratch tp_scratch;

/* The caller owns `*scratch`. Its allocator need not be that of the maps it is used with.
 * TP_ERROR_ARGUMENT: the allocator lacks a function. TP_ERROR_MEMORY. */
TP_API tp_error tp_scratch_create(const tp_allocator *allocator, tp_scratch **scratch);

/* Frees the scratch, and the arrays of its last result. NULL is allowed. */
TP_API void tp_scratch_destroy(tp_scratch *scratch);

/* Frees the working memory if it is over `keep_bytes`, which ends the life of the last result. */
TP_API void tp_scratch_trim(tp_scratch *scratch, size_t keep_bytes);

/* Lets the following queries do about `work` units between them, a unit being roughly a nanosecond
 * of a desktop processor. Past that they fail with TP_ERROR_WORK_LIMIT, and can be run again where
 * there is time. 0, the default, sets no limit. */
TP_API void tp_scratch_limit_work(tp_scratch *scratch, uint64_t work);

/* ---- Movement ---- */

typedef enum tp_diagonal {
    TP_DIAGONAL_STRICT,
    TP_DIAGONAL_LOOSE,
    TP_DIAGONAL_ALWAYS,
    TP_DIAGONAL_NEVER
} tp_diagonal;

/* Ground that a query finds dearer, shaped as in an edit and in the query's space. */
typedef struct tp_avoid {
    tp_edit_shape shape; /* TP_SHAPE_CIRCLE or TP_SHAPE_RECT */
    tp_point center;
    int32_t radius;
    tp_rect rect;
    int32_t add; /* 1 to 254, to each tile's cost, which is capped at TP_LIMIT_COST */
    uint32_t reserved[3];
} tp_avoid;

/* All zeroes are its defaults. */
typedef struct tp_movement_extras {
    const char *profile;   /* the name of one of the map's, or NULL */
    const tp_avoid *avoid; /* not for bfs or a flood */
    uint32_t avoid_count;
    /* A `size` of 1 is the default, so it gives way to the profile's unless this is set. */
    bool keep_size;
    uint64_t reserved[8];
} tp_movement_extras;

typedef struct tp_movement {
    tp_diagonal diagonal;    /* which corners a diagonal move may cut; none by default */
    int32_t size;            /* the unit covers this many tiles each way; 1 by default */
    const tp_point *blocked; /* tiles that are closed for this query, such as other units' */
    uint32_t blocked_count;
    /* These open the tiles that the unit covers at its start, or at any goal. */
    bool allow_blocked_start, allow_blocked_goal;
    TP_ADDED(const tp_movement_extras *, extras);
    uint64_t reserved[1];
} tp_movement;

typedef enum tp_algorithm {
    TP_ALGORITHM_SHORTEST,
    TP_ALGORITHM_ASTAR,
    TP_ALGORITHM_DIJKSTRA,
    TP_ALGORITHM_GREEDY,
    TP_ALGORITHM_BFS
} tp_algorithm;

typedef enum tp_heuristic {
    TP_HEURISTIC_DEFAULT, /* octile, or manhattan with TP_DIAGONAL_NEVER */
    TP_HEURISTIC_OCTILE,
    TP_HEURISTIC_MANHATTAN,
    TP_HEURISTIC_EUCLIDEAN,
    TP_HEURISTIC_ZERO
} tp_heuristic;

typedef enum tp_tie {
    TP_TIE_DEFAULT, /* index, or discovered for bfs */
    TP_TIE_INDEX,
    TP_TIE_LARGER_G,
    TP_TIE_SMALLER_G,
    TP_TIE_DISCOVERED, /* this and the next are bfs's */
    TP_TIE_LISTED
} tp_tie;

typedef enum tp_sight_mode { TP_SIGHT_SUPERCOVER, TP_SIGHT_FAIR, TP_SIGHT_BRESENHAM } tp_sight_mode;

typedef enum tp_range {
    TP_RANGE_CIRCLE,
    TP_RANGE_SQUARE,
    TP_RANGE_DIAMOND,
    TP_RANGE_CONE
} tp_range;

/* What else `shortest` can be told about where to stop. */
typedef struct tp_orders {
    int32_t within; /* stop in this range of a goal, not on it; 0 by default, for on it */
    /* These need `within`, which cannot go with `allow_blocked_goal`. */
    tp_range shape;           /* of the range: any but a cone */
    bool in_sight;            /* the goal must be seen too */
    tp_sight_mode sight_mode; /* with `in_sight` */
    bool flee;                /* get out of range of every goal */
    int64_t max_cost; /* nothing dearer is reachable: 0 or more; INT64_MAX by default, for none */
    uint64_t reserved[8];
} tp_orders;

TP_API tp_orders tp_orders_defaults(void);

/* An option that the algorithm does not take must keep its default. */
typedef struct tp_path_options {
    tp_point from;         /* a position is the top left tile that the unit covers */
    tp_point to;           /* the goal when `goal_count` is 0 */
    const tp_point *goals; /* the path leads to one of them */
    uint32_t goal_count;
    tp_movement movement;
    tp_algorithm algorithm; /* TP_ALGORITHM_SHORTEST by default */
    tp_heuristic heuristic; /* astar and greedy */
    tp_tie tie;             /* all but shortest: which of equal positions is taken first */
    int32_t weight_percent; /* astar: 100 by default; more is faster, and may find a dearer path */
    const tp_point *moves;  /* bfs; its four default moves when `move_count` is 0 */
    uint32_t move_count;
    bool partial;      /* if no goal is reached, give the path that comes nearest */
    bool smooth;       /* add `waypoints` */
    bool trace;        /* add what the search looked at */
    int32_t max_path;  /* how many positions to return; TP_MAX_PATH by default */
    int32_t max_steps; /* here and below: the budget; TP_MAX_STEPS by default */
    TP_ADDED(tp_space, space);
    TP_ADDED(const tp_orders *, orders); /* shortest */
    uint64_t reserved[2];
} tp_path_options;

typedef struct tp_trace_node {
    tp_point at;
    int64_t g, h;
} tp_trace_node;

/* A position taken. It opened, or made cheaper, the next `opened_count` nodes of `opened`. */
typedef struct tp_trace_step {
    tp_trace_node node;
    uint32_t opened_count;
} tp_trace_step;

typedef struct tp_path_result {
    tp_status status;
    tp_reason reason; /* when unreachable */
    int32_t steps;
    const tp_point *path; /* the first `path_count` positions: none unless found or partial */
    uint32_t path_count;
    uint32_t length; /* this, `cost` and `end` describe the whole path */
    int64_t cost;
    tp_point end;
    bool truncated;
    const tp_point *waypoints;
    uint32_t waypoint_count;
    const tp_trace_step *trace;
    uint32_t trace_count;
    const tp_trace_node *opened;
    uint32_t opened_count;
    TP_ADDED(int32_t,
             goal); /* when found, unless fleeing: the first goal that `end` meets; else -1 */
    TP_ADDED(const uint32_t *, hops); /* the places in `waypoints` that are reached by a portal */
    TP_ADDED(uint32_t, hop_count);
    uint64_t reserved[1];
} tp_path_result;

TP_API tp_path_options tp_path_defaults(void);

/* Finds a path. The scratch owns `path`, `waypoints`, `hops`, `trace` and `opened`. A start or goal
 * that is blocked or outside the map is TP_STATUS_UNREACHABLE, not an error. */
TP_API tp_error tp_path(const tp_map *map, tp_scratch *scratch, const tp_path_options *options,
                        tp_path_result *result);

typedef enum tp_encoding { TP_ENCODING_TILES, TP_ENCODING_RUNS } tp_encoding;

/* Asks a flood, field or field of view for less. All zeroes are its defaults. */
typedef struct tp_listing {
    const tp_point *only; /* with `has_only`: list and count no other tiles */
    uint32_t only_count;
    bool has_only;        /* needed, as the list may be empty */
    tp_encoding encoding; /* TP_ENCODING_RUNS needs `list`, and gives `runs` in place of `tiles` */
    uint64_t reserved[4];
} tp_listing;

/* A longest unbroken piece of a row. */
typedef struct tp_run {
    tp_point at;
    int32_t length;
} tp_run;

typedef struct tp_exit {
    tp_point at, link;
} tp_exit;

/* Everything is in order of index, and belongs to the scratch. */
typedef struct tp_runs {
    const tp_run *runs;
    /* For a field: a character for each position of each run, as api.md gives them, with no NUL. */
    const char *links;
    const tp_exit *exits; /* for a field: the positions that link through a portal */
    uint32_t run_count, exit_count;
    uint64_t reserved[4];
} tp_runs;

/* Of `movement`, a flood takes `size`, `blocked` and a profile; the rest must be defaults. */
typedef struct tp_flood_options {
    tp_point from;
    tp_movement movement;
    bool list; /* true by default; false only counts */
    int32_t max_steps;
    TP_ADDED(tp_space, space);
    TP_ADDED(const tp_listing *, listing);
    uint64_t reserved[2];
} tp_flood_options;

/* The result of a flood or a field of view. */
typedef struct tp_tiles_result {
    tp_status status;
    int32_t steps;
    int32_t needed; /* here and below: the price when a query is priced out, else 0 */
    uint32_t count;
    const tp_point *tiles;           /* `count` of them, if listed */
    TP_ADDED(const tp_runs *, runs); /* with TP_ENCODING_RUNS */
    uint64_t reserved[3];
} tp_tiles_result;

TP_API tp_flood_options tp_flood_defaults(void);

/* Lists the open positions connected to `from`, nearest first. The scratch owns `tiles`. */
TP_API tp_error tp_flood(const tp_map *map, tp_scratch *scratch, const tp_flood_options *options,
                         tp_tiles_result *result);

typedef enum tp_direction { TP_DIRECTION_TO, TP_DIRECTION_FROM } tp_direction;

/* `movement.allow_blocked_goal` must stay false. */
typedef struct tp_field_options {
    const tp_point *sources; /* at least one */
    uint32_t source_count;
    tp_direction direction; /* cost the routes to the sources, the default, or from them */
    int64_t max_cost;       /* list nothing dearer: 0 or more; INT64_MAX by default */
    tp_movement movement;
    int32_t max_steps;
    TP_ADDED(tp_space, space);
    TP_ADDED(const tp_listing *, listing);
    TP_ADDED(const int32_t *, source_costs); /* a starting cost for each source, or NULL for 0 */
    uint64_t reserved[1];
} tp_field_options;

typedef struct tp_field_tile {
    tp_point at, link;
    int64_t cost;
} tp_field_tile;

typedef struct tp_field_result {
    tp_status status;
    int32_t steps;
    uint32_t count;
    const tp_field_tile *tiles;
    TP_ADDED(const tp_runs *, runs); /* with TP_ENCODING_RUNS */
    uint64_t reserved[3];
} tp_field_result;

TP_API tp_field_options tp_field_defaults(void);

/* Lists positions by their cost to or from the sources. The scratch owns `tiles`. */
TP_API tp_error tp_field(const tp_map *map, tp_scratch *scratch, const tp_field_options *options,
                         tp_field_result *result);

typedef struct tp_verify_options {
    const tp_point *path; /* at least one position, the start first */
    uint32_t path_count;
    tp_movement movement;
    int32_t max_steps;
    TP_ADDED(tp_space, space);
    uint64_t reserved[3];
} tp_verify_options;

typedef struct tp_verify_result {
    tp_status status;
    int32_t steps, needed;
    int64_t cost;   /* when valid */
    uint32_t index; /* this and `reason`: when invalid */
    tp_reason reason;
    uint64_t reserved[4];
} tp_verify_result;

TP_API tp_verify_options tp_verify_defaults(void);

/* Checks a path and gives its cost. A faulty one is TP_STATUS_INVALID, not an error. `path` must
 * not be this scratch's last result: copy that first. */
TP_API tp_error tp_verify(const tp_map *map, tp_scratch *scratch, const tp_verify_options *options,
                          tp_verify_result *result);

/* ---- Crowds ---- */

/* All zeroes are a unit's defaults: it is idle. */
typedef struct tp_unit {
    tp_point at;
    const char *profile; /* the name of one of the map's, or NULL */
    int32_t size;        /* 0 for its profile's, or for 1 if it has none */
    bool has_to;         /* without it the unit gives way, and stays where it was pushed */
    bool hold;           /* it does not move and cannot be pushed, and others route round it */
    tp_point to;
    int32_t within;  /* with `has_to`: stop in this circle round it; 0 for on it */
    uint64_t memory; /* from its last result; 0 at first, and when `to` changes */
    uint64_t reserved[4];
} tp_unit;

typedef struct tp_crowd_options {
    const tp_unit *units; /* no two may overlap */
    uint32_t unit_count;
    int32_t ticks; /* how far to plan; 1 by default */
    tp_diagonal diagonal;
    tp_space space;
    const tp_point *blocked; /* closed even under a unit */
    const tp_avoid *avoid;
    uint32_t blocked_count, avoid_count;
    int32_t max_steps; /* the budget of each unit, for each 16 ticks begun */
    uint64_t reserved[8];
} tp_crowd_options;

typedef enum tp_unit_status {
    TP_UNIT_ARRIVED,
    TP_UNIT_MOVING,
    TP_UNIT_STUCK,
    TP_UNIT_UNREACHABLE,
    TP_UNIT_EXHAUSTED,
    TP_UNIT_START_BLOCKED
} tp_unit_status;

typedef struct tp_unit_result {
    const tp_point *path; /* `ticks` + 1 positions, from `at` */
    uint64_t memory;
    tp_unit_status status; /* at the last of them */
    uint64_t reserved[2];
} tp_unit_result;

typedef struct tp_crowd_result {
    tp_status status; /* TP_STATUS_COMPLETE */
    uint32_t unit_count;
    int64_t steps;               /* of all units */
    const tp_unit_result *units; /* in the order given */
    uint64_t reserved[4];
} tp_crowd_result;

TP_API tp_crowd_options tp_crowd_defaults(void);

/* Moves many units at once, with no collisions. The scratch owns `units` and their paths. */
TP_API tp_error tp_crowd(const tp_map *map, tp_scratch *scratch, const tp_crowd_options *options,
                         tp_crowd_result *result);

/* True if tp_crowd() would refuse the options only because units overlap. It then gives the places
 * in the list of two that do, the lower first. */
TP_API bool tp_crowd_find_overlap(const tp_map *map, const tp_crowd_options *options,
                                  uint32_t places[2]);

/* ---- Sight ---- */

typedef enum tp_stopped_by { TP_STOPPED_BY_OPAQUE, TP_STOPPED_BY_SOLID } tp_stopped_by;

typedef struct tp_sight {
    tp_sight_mode mode;       /* how a line is drawn; supercover by default */
    tp_stopped_by stopped_by; /* which tiles are walls; the opaque ones by default */
    const tp_point *blocked;  /* tiles that are seen, and hide what is behind them */
    uint32_t blocked_count;
    uint64_t reserved[2];
} tp_sight;

typedef struct tp_los_options {
    tp_point from, to;
    tp_sight sight;
    bool list; /* give the line's tiles; false by default */
    int32_t max_steps;
    TP_ADDED(tp_space, space);
    uint64_t reserved[3];
} tp_los_options;

typedef struct tp_los_result {
    tp_status status;
    int32_t steps, needed;
    bool visible;
    tp_point hit; /* when not visible */
    const tp_point *tiles;
    uint32_t count; /* 0 unless listed */
    uint64_t reserved[4];
} tp_los_result;

TP_API tp_los_options tp_los_defaults(void);

/* Tests a line of sight. The scratch owns `tiles`. */
TP_API tp_error tp_los(const tp_map *map, tp_scratch *scratch, const tp_los_options *options,
                       tp_los_result *result);

typedef enum tp_facing {
    TP_FACING_NONE, /* for every shape but a cone, which needs one of the others */
    TP_FACING_UP,
    TP_FACING_DOWN,
    TP_FACING_LEFT,
    TP_FACING_RIGHT
} tp_facing;

/* All zeroes are an observer's defaults. */
typedef struct tp_observer {
    tp_point from;
    int32_t radius; /* in tiles */
    tp_range shape;
    tp_facing facing; /* for a cone */
    uint32_t reserved[3];
} tp_observer;

typedef struct tp_fov_options {
    tp_observer observer;         /* the only one when `observer_count` is 0 */
    const tp_observer *observers; /* the answer is all that any of them sees */
    uint32_t observer_count;
    tp_sight sight;
    bool walls; /* list the walls that border the view too */
    bool list;  /* true by default; false only counts */
    int32_t max_steps;
    TP_ADDED(tp_space, space);
    TP_ADDED(const tp_listing *, listing);
    TP_ADDED(bool, observers_only); /* ignore `observer`, even when `observer_count` is 0 */
    uint64_t reserved[1];
} tp_fov_options;

TP_API tp_fov_options tp_fov_defaults(void);

/* Lists the tiles that any of the observers sees, in order of index. The scratch owns `tiles`. */
TP_API tp_error tp_fov(const tp_map *map, tp_scratch *scratch, const tp_fov_options *options,
                       tp_tiles_result *result);

/* ---- World space ---- */

typedef struct tp_overlap_options {
    tp_box box;
    bool list; /* true by default; false only counts */
    int32_t max_steps;
    uint64_t reserved[4];
} tp_overlap_options;

typedef struct tp_overlap_tile {
    tp_point at;
    tp_box bounds;
} tp_overlap_tile;

typedef struct tp_overlap_result {
    tp_status status;
    int32_t steps, needed;
    uint32_t count;
    const tp_overlap_tile *tiles; /* `count` of them, if listed */
    uint64_t reserved[4];
} tp_overlap_result;

TP_API tp_overlap_options tp_overlap_defaults(void);

/* Lists the solid tiles under a world box, outside ones included. The scratch owns `tiles`. */
TP_API tp_error tp_overlap(const tp_map *map, tp_scratch *scratch,
                           const tp_overlap_options *options, tp_overlap_result *result);

typedef struct tp_tile_result {
    tp_point tile;
    bool solid, opaque;
    int32_t cost;
    int64_t center_x, center_y;
    tp_box bounds;
    TP_ADDED(int32_t, kind);
    uint64_t reserved[3];
} tp_tile_result;

/* The `tile` query. It takes one step, so it needs neither a budget nor a scratch. A tile outside
 * the map is solid and opaque.
 * TP_ERROR_ARGUMENT: `space` is unknown, or `at` is past its limit on coordinates. */
TP_API tp_error tp_tile_at(const tp_map *map, tp_point at, tp_space space, tp_tile_result *result);

#ifdef __cplusplus
}
#endif

#endif
