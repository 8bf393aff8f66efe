#include "server/cli/level_files.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

enum { READ_BYTES = 1 << 16 };

typedef struct found_file {
    struct found_file *next;
    dev_t device;
    ino_t inode;
    level_file file;
} found_file;

bool read_whole_file(const char *path, wire_arena *arena, wire_text *text) {
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return false;
    }
    wire_buffer bytes;
    wire_buffer_init(&bytes, NULL);
    int cause = 0;
    while (!cause && !feof(stream)) {
        char *room = wire_buffer_reserve(&bytes, READ_BYTES);
        bytes.length += room ? fread(room, 1, READ_BYTES, stream) : 0;
        if (!room || ferror(stream)) {
            cause = room ? errno : ENOMEM;
        } else if (bytes.length > WIRE_LIMIT_PUT_BYTES) {
            cause = EFBIG;
        }
    }
    (void)fclose(stream);
    char *kept = cause ? NULL : wire_arena_allocate(arena, bytes.length);
    if (kept) {
        *text =
            (wire_text){bytes.length ? memcpy(kept, bytes.data, bytes.length) : kept, bytes.length};
    }
    wire_buffer_free(&bytes);
    errno = cause ? cause : ENOMEM;
    return kept != NULL;
}

/* Only a plain file is opened, so that a level cannot name a pipe or a device to wait on. */
static level_file *open_from(level_folder *folder, const char *name) {
    const char *slash = strrchr(folder->level_path, '/');
    int kept = slash && name[0] != '/' ? (int)(slash + 1 - folder->level_path) : 0;
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%.*s%s", kept, folder->level_path, name) >= (int)sizeof path) {
        return NULL;
    }
    for (char *backslash = strchr(path + kept, '\\'); backslash;
         backslash = strchr(backslash, '\\')) {
        *backslash = '/';
    }
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return NULL;
    }
    for (found_file *found = folder->found; found; found = found->next) {
        if (found->device == status.st_dev && found->inode == status.st_ino) {
            return &found->file;
        }
    }
    found_file *added = wire_arena_allocate(folder->arena, sizeof *added);
    wire_text text;
    if (!added || !read_whole_file(path, folder->arena, &text)) {
        (void)fprintf(stderr, "tilepath: cannot read a file that the level names: %s\n",
                      strerror(errno));
        return NULL;
    }
    *added = (found_file){folder->found, status.st_dev, status.st_ino, {.text = text}};
    folder->found = added;
    return &added->file;
}

level_file *level_folder_find(void *context, const char *path) {
    level_file *found = open_from(context, path);
    return found ? found : open_from(context, level_file_name(path));
}
