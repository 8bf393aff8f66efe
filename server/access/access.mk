# Signed tokens.

SERVER_MODULES += libsodium
BUILD_PACKAGES += libsodium-dev
# For the example in docs/access.md.
TEST_PACKAGES += python3-jwt
