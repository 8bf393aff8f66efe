# Installing and packing: see docs/library.md.
#
# make libraries         build the static and the shared library; they need only libc
# make install           the program and the library; install-program or install-library for one
# make uninstall         remove them
# make dist              $(BUILD)/tilepath-RELEASE.tar.gz, of the last commit
# make build-packages    install the system packages that the program's build needs

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
INSTALL ?= install
OBJCOPY ?= objcopy

RELEASE := $(shell sed -n 's/^.define TP_RELEASE "\(.*\)"/\1/p' lib/include/tilepath.h)
MAJOR := $(firstword $(subst ., ,$(RELEASE)))
SYSTEM := $(shell uname -s)

ifeq ($(SYSTEM),Darwin)
LINK_NAME := libtilepath.dylib
SONAME := libtilepath.$(MAJOR).dylib
SHARED_NAME := libtilepath.$(RELEASE).dylib
SHARED_FLAGS := -dynamiclib -Wl,-install_name,@rpath/$(SONAME)
else
LINK_NAME := libtilepath.so
SONAME := libtilepath.so.$(MAJOR)
SHARED_NAME := libtilepath.so.$(RELEASE)
SHARED_FLAGS := -shared -Wl,-soname,$(SONAME)
endif

# The program and the unit tests link LIB_ARCHIVE, in which every name is visible. These are the
# copies for users. Both are position-independent, so that either can go into a game's plug-in.
PUBLIC := $(BUILD)/public
PUBLIC_OBJECTS = $(LIB_OBJECTS:$(BUILD)/%=$(PUBLIC)/%)

# Link-time optimisation would leave objcopy no symbols to work on.
$(PUBLIC)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D); echo "  CC    $< (position-independent)"
	$(Q)$(CC) $(LIB_FLAGS) $(CODE_FLAGS) -fPIC -fno-lto -MMD -MP -c $< -o $@

-include $(call files_under,$(PUBLIC),*.d)

$(PUBLIC)/$(SHARED_NAME): $$(PUBLIC_OBJECTS) $(BUILD)/objects
	@echo "  LINK  $@"
	$(Q)$(CC) $(CODE_FLAGS) $(LDFLAGS) $(SHARED_FLAGS) -o $@ $(filter %.o,$^)

# Joined into one object, the files need no global names to reach each other. Section groups go
# too, or a link would swap a helper that is now local for another file's copy. macOS has no
# objcopy, so there the inner names stay, hidden.
$(PUBLIC)/libtilepath.a: $$(PUBLIC_OBJECTS) $(BUILD)/objects
	@echo "  LINK  $@"
ifeq ($(SYSTEM),Darwin)
	$(Q)rm -f $@ && $(AR) qcs $@ $(filter %.o,$^)
else
	$(Q)$(CC) $(CFLAGS) -r -nostdlib -o $(@D)/tilepath.o $(filter %.o,$^)
	$(Q)$(OBJCOPY) --localize-hidden --remove-section=.group $(@D)/tilepath.o
	$(Q)rm -f $@ && $(AR) qcs $@ $(@D)/tilepath.o
endif

empty :=
with_escaped_spaces = $(subst $(empty) $(empty),\ ,$1)
# In terms of ${prefix} where it can be, so that pkg-config can relocate it.
pkg_config_folder = $(call with_escaped_spaces,$(patsubst $(PREFIX)/%,$${prefix}/%,$1))

define PKG_CONFIG_FILE
prefix=$(call with_escaped_spaces,$(PREFIX))
libdir=$(call pkg_config_folder,$(LIBDIR))
includedir=$(call pkg_config_folder,$(INCLUDEDIR))

Name: tilepath
Description: Deterministic paths, floods and sight on editable tile maps
Version: $(RELEASE)
Cflags: -I$${includedir}
Libs: -L$${libdir} -ltilepath
endef

require_absolute = $(foreach folder,$1,$(if $(filter /%,$(firstword $($(folder)))),, \
	$(error $(folder) is "$($(folder))". Give PREFIX and its folders as absolute paths)))

.PHONY: libraries install install-program install-library uninstall dist build-packages
libraries: $(PUBLIC)/libtilepath.a $(PUBLIC)/$(SHARED_NAME)
install: install-program install-library

install-program: $(PROGRAM)
	$(call require_absolute,BINDIR)
	umask 022 && mkdir -p "$(DESTDIR)$(BINDIR)"
	$(INSTALL) -m 755 $< "$(DESTDIR)$(BINDIR)/tilepath"

install-library: export PKG_CONFIG_TEXT = $(PKG_CONFIG_FILE)
install-library: libraries
	$(call require_absolute,LIBDIR INCLUDEDIR)
	umask 022 && mkdir -p "$(DESTDIR)$(INCLUDEDIR)" "$(DESTDIR)$(LIBDIR)/pkgconfig"
	$(INSTALL) -m 644 lib/include/tilepath.h "$(DESTDIR)$(INCLUDEDIR)/tilepath.h"
	$(INSTALL) -m 644 $(PUBLIC)/libtilepath.a "$(DESTDIR)$(LIBDIR)/libtilepath.a"
	$(INSTALL) -m 755 $(PUBLIC)/$(SHARED_NAME) "$(DESTDIR)$(LIBDIR)/$(SHARED_NAME)"
	ln -sf $(SHARED_NAME) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/$(LINK_NAME)"
	$(Q)rm -f $(PUBLIC)/tilepath.pc && printf '%s\n' "$$PKG_CONFIG_TEXT" >$(PUBLIC)/tilepath.pc
	$(INSTALL) -m 644 $(PUBLIC)/tilepath.pc "$(DESTDIR)$(LIBDIR)/pkgconfig/tilepath.pc"

uninstall:
	$(call require_absolute,BINDIR LIBDIR INCLUDEDIR)
	rm -f "$(DESTDIR)$(BINDIR)/tilepath" "$(DESTDIR)$(INCLUDEDIR)/tilepath.h"
	rm -f $(foreach file,libtilepath.a $(LINK_NAME) $(SONAME) $(SHARED_NAME) \
		pkgconfig/tilepath.pc,"$(DESTDIR)$(LIBDIR)/$(file)")

dist:
	$(if $(wildcard .git),,$(error make dist packs the last commit, so it needs a git checkout))
	@mkdir -p $(BUILD)
	git archive --prefix=tilepath-$(RELEASE)/ -o $(BUILD)/tilepath-$(RELEASE).tar.gz HEAD

build-packages:
	$(call install_packages,$(BUILD_PACKAGES))
