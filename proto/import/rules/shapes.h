/* The cells that an object covers. Everything is measured in the level's pixels, in which whole
 * numbers and right angles are exact. */
#ifndef WIRE_SHAPES_H
#define WIRE_SHAPES_H

#include "proto/import/rules/job.h"

typedef struct level_point {
    double x, y;
} level_point;

typedef enum level_form {
    LEVEL_NO_AREA,
    LEVEL_RECTANGLE,
    LEVEL_ELLIPSE,
    LEVEL_CAPSULE,
    LEVEL_POLYGON
} level_form;

/* It turns clockwise about `pivot`, from which `corner` and `points` are measured. */
typedef struct level_shape {
    level_form form;
    level_point pivot;
    double degrees;
    level_point corner, size; /* the box of any but a polygon */
    const level_point *points;
    size_t point_count;
} level_shape;

typedef struct level_brush {
    level_job *job;
    level_point cell; /* its size. The map's corner is at 0, 0 */
    level_stamp stamp;
    bool touch; /* every cell that is overlapped, rather than those whose centres are inside */
    bool has_painted; /* set by level_cover() */
} level_brush;

bool level_cover(level_brush *brush, const level_shape *shape);

#endif
