# Durable maps.

SERVER_MODULES += sqlite3 libzstd
BUILD_PACKAGES += libsqlite3-dev libzstd-dev
TEST_PACKAGES += sqlite3
