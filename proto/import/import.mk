PROTO_MODULES += expat zlib libzstd
BUILD_PACKAGES += libexpat1-dev zlib1g-dev libzstd-dev
override LDLIBS += -lm
