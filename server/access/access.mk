# Signed tokens.

SERVER_MODULES += libsodium
BUILD_PACKAGES += libsodium-dev
