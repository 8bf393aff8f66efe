#include "proto/import/rules/shapes.h"

#include <math.h>

enum { SPAN_WORK = 8, CROSSING_WORK = 4, WORD_BITS = 64 };

/* Rows or columns, from `first` to before `end`. */
typedef struct span {
    int32_t first, end;
} span;

static int32_t clamp(double index, int32_t count) {
    if (index >= count) {
        return count;
    }
    return index > 0 ? (int32_t)index : 0;
}

/* The first cell whose centre is not before `at`. */
static int32_t first_centre(double at, double size, int32_t count) {
    return clamp(ceil(at / size - 0.5), count);
}

static span cells_between(double low, double high, double size, int32_t count, bool touch) {
    return touch ? (span){clamp(floor(low / size), count), clamp(ceil(high / size), count)}
                 : (span){first_centre(low, size, count), first_centre(high, size, count)};
}

static span rows_between(const level_brush *brush, double top, double bottom) {
    return cells_between(top, bottom, brush->cell.y, brush->job->import->map->height, brush->touch);
}

static span columns_between(const level_brush *brush, double left, double right) {
    return cells_between(left, right, brush->cell.x, brush->job->import->map->width, brush->touch);
}

static bool paint_row(level_brush *brush, int32_t row, span columns) {
    level_canvas canvas = brush->job->canvas;
    level_stamp stamp = brush->stamp;
    size_t start = (size_t)row * (size_t)brush->job->import->map->width;
    for (int32_t x = columns.first; x < columns.end; x++) {
        level_canvas_paint(canvas, start + (size_t)x, stamp);
    }
    int32_t count = columns.first < columns.end ? columns.end - columns.first : 0;
    brush->has_painted |= count > 0;
    return level_charge(brush->job, SPAN_WORK + count);
}

/* ---- Turning ---- */

typedef struct frame {
    level_point pivot;
    double cosine, sine;
} frame;

static frame frame_of(const level_shape *shape) {
    static const double quarters[] = {1, 0, -1, 0};
    double degrees = fmod(shape->degrees, 360);
    if (fmod(degrees, 90) == 0) {
        int quarter = (int)(degrees / 90) + 4;
        return (frame){shape->pivot, quarters[quarter % 4], quarters[(quarter + 3) % 4]};
    }
    return (frame){shape->pivot, cos(degrees * M_PI / 180), sin(degrees * M_PI / 180)};
}

static level_point turned(frame turn, level_point point) {
    return (level_point){point.x * turn.cosine - point.y * turn.sine,
                         point.x * turn.sine + point.y * turn.cosine};
}

static level_point placed(frame turn, level_point point) {
    point = turned(turn, point);
    return (level_point){turn.pivot.x + point.x, turn.pivot.y + point.y};
}

/* ---- Polygons ---- */

typedef struct polygon {
    frame turn;
    const level_point *points;
    size_t count;
} polygon;

typedef struct edge {
    level_point top, bottom;
} edge;

static edge edge_at(const polygon *shape, size_t index) {
    level_point from = placed(shape->turn, shape->points[index]);
    level_point to = placed(shape->turn, shape->points[index + 1 < shape->count ? index + 1 : 0]);
    return from.y <= to.y ? (edge){from, to} : (edge){to, from};
}

static double x_at(edge line, double y) {
    return line.top.x +
           (y - line.top.y) * (line.bottom.x - line.top.x) / (line.bottom.y - line.top.y);
}

/* False if all its points are on one line. */
static bool has_area(const polygon *shape) {
    level_point along = {0, 0};
    for (size_t i = 1; i < shape->count; i++) {
        level_point to = {shape->points[i].x - shape->points[0].x,
                          shape->points[i].y - shape->points[0].y};
        if (along.x * to.y != along.y * to.x) {
            return true;
        }
        along = along.x == 0 && along.y == 0 ? to : along;
    }
    return false;
}

/* The cells whose insides an edge passes through. */
static bool trace_edge(level_brush *brush, edge line) {
    span rows = rows_between(brush, line.top.y, line.bottom.y);
    for (int32_t row = rows.first; row < rows.end; row++) {
        double top = row * brush->cell.y;
        double bottom = top + brush->cell.y;
        double from = top > line.top.y ? x_at(line, top) : line.top.x;
        double to = bottom < line.bottom.y ? x_at(line, bottom) : line.bottom.x;
        if (!paint_row(brush, row, columns_between(brush, fmin(from, to), fmax(from, to)))) {
            return false;
        }
    }
    return true;
}

/* With a bit to spare, for a flip at the map's right edge. */
static size_t words_in_row(const level_job *job) {
    return (size_t)job->import->map->width / WORD_BITS + 1;
}

/* Even-odd: where an edge crosses a row's centre line, it flips every cell to its right. `reach`
 * grows to hold the columns of the flips. */
static bool flip_beside(const level_brush *brush, edge line, span *reach) {
    level_job *job = brush->job;
    const tp_map_options *map = job->import->map;
    span rows = cells_between(line.top.y, line.bottom.y, brush->cell.y, map->height, false);
    for (int32_t row = rows.first; row < rows.end; row++) {
        int32_t x =
            first_centre(x_at(line, (row + 0.5) * brush->cell.y), brush->cell.x, map->width);
        job->flips[(size_t)row * words_in_row(job) + (size_t)x / WORD_BITS] ^= UINT64_C(1)
                                                                               << x % WORD_BITS;
        reach->first = x < reach->first ? x : reach->first;
        reach->end = x < reach->end ? reach->end : x + 1;
    }
    return level_charge(job, CROSSING_WORK * (rows.end - rows.first));
}

/* Paints between each pair of a row's flips, and clears them. */
static bool fill_row(level_brush *brush, int32_t row, span reach) {
    uint64_t *words = brush->job->flips + (size_t)row * words_in_row(brush->job);
    bool is_inside = false;
    int32_t from = 0;
    for (int32_t word = reach.first / WORD_BITS; word * WORD_BITS < reach.end; word++) {
        for (; words[word]; words[word] &= words[word] - 1) {
            int32_t x = word * WORD_BITS + __builtin_ctzll(words[word]);
            if (is_inside && !paint_row(brush, row, (span){from, x})) {
                return false;
            }
            is_inside = !is_inside;
            from = x;
        }
    }
    return level_charge(brush->job, (reach.end - reach.first) / WORD_BITS);
}

static bool cover_polygon(level_brush *brush, const polygon *shape) {
    level_job *job = brush->job;
    if (!has_area(shape)) {
        return true;
    }
    if (!job->flips) {
        job->flips = level_allocate(job, words_in_row(job) * (size_t)job->import->map->height *
                                             sizeof *job->flips);
    }
    double top = INFINITY;
    double bottom = -INFINITY;
    span reach = {INT32_MAX, 0};
    bool good = job->flips != NULL;
    for (size_t i = 0; i < shape->count && good; i++) {
        edge line = edge_at(shape, i);
        top = fmin(top, line.top.y);
        bottom = fmax(bottom, line.bottom.y);
        good = flip_beside(brush, line, &reach) && (!brush->touch || trace_edge(brush, line));
    }
    span rows = reach.end > 0 ? rows_between(brush, top, bottom) : (span){0, 0};
    for (int32_t row = rows.first; row < rows.end && good; row++) {
        good = fill_row(brush, row, reach);
    }
    return good;
}

static bool cover_rectangle(level_brush *brush, frame turn, level_point corner, level_point size) {
    level_point far = {corner.x + size.x, corner.y + size.y};
    level_point points[] = {corner, {far.x, corner.y}, far, {corner.x, far.y}};
    return cover_polygon(brush, &(polygon){turn, points, WIRE_COUNT(points)});
}

/* ---- Ellipses, measured from their centres ---- */

typedef struct ellipse {
    double height_squared; /* of half its height */
    double lean;           /* the middle of its chord at y is at y * lean / height_squared */
    double axes;           /* the product of its half axes */
} ellipse;

static double right_at(ellipse shape, double y) {
    return (y * shape.lean + shape.axes * sqrt(fmax(shape.height_squared - y * y, 0))) /
           shape.height_squared;
}

static bool cover_ellipse(level_brush *brush, frame turn, level_point corner, level_point size) {
    level_point centre = placed(turn, (level_point){corner.x + size.x / 2, corner.y + size.y / 2});
    level_point u = turned(turn, (level_point){size.x / 2, 0});
    level_point v = turned(turn, (level_point){0, size.y / 2});
    ellipse shape = {u.y * u.y + v.y * v.y, u.x * u.y + v.x * v.y, fabs(size.x * size.y) / 4};
    double half_width = sqrt(u.x * u.x + v.x * v.x);
    double half_height = sqrt(shape.height_squared);
    if (shape.axes == 0 || half_width == 0 || half_height == 0) {
        return true;
    }
    double rightmost = shape.lean / half_width; /* the y of that point */
    double margin = brush->touch ? 0 : 0.5;
    span rows = rows_between(brush, centre.y - half_height, centre.y + half_height);
    for (int32_t row = rows.first; row < rows.end; row++) {
        double top = (row + margin) * brush->cell.y - centre.y;
        double bottom = (row + 1 - margin) * brush->cell.y - centre.y;
        double right = right_at(shape, fmin(fmax(rightmost, top), bottom));
        double left = -right_at(shape, fmin(fmax(rightmost, -bottom), -top));
        if (!paint_row(brush, row, columns_between(brush, centre.x + left, centre.x + right))) {
            return false;
        }
    }
    return true;
}

/* A rectangle whose shorter sides are half circles. */
static bool cover_capsule(level_brush *brush, frame turn, level_point corner, level_point size) {
    double side = fmin(size.x, size.y);
    level_point disc = {side, side};
    level_point last = {corner.x + size.x - side, corner.y + size.y - side};
    level_point inset = size.x > size.y ? (level_point){side / 2, 0} : (level_point){0, side / 2};
    return cover_ellipse(brush, turn, corner, disc) && cover_ellipse(brush, turn, last, disc) &&
           cover_rectangle(brush, turn, (level_point){corner.x + inset.x, corner.y + inset.y},
                           (level_point){size.x - 2 * inset.x, size.y - 2 * inset.y});
}

bool level_cover(level_brush *brush, const level_shape *shape) {
    frame turn = frame_of(shape);
    switch (shape->form) {
    case LEVEL_RECTANGLE:
        return cover_rectangle(brush, turn, shape->corner, shape->size);
    case LEVEL_ELLIPSE:
        return cover_ellipse(brush, turn, shape->corner, shape->size);
    case LEVEL_CAPSULE:
        return cover_capsule(brush, turn, shape->corner, shape->size);
    case LEVEL_POLYGON:
        return cover_polygon(brush, &(polygon){turn, shape->points, shape->point_count});
    case LEVEL_NO_AREA:
        break;
    }
    return true;
}
