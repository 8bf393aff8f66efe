# The image's build steps, and the test of the proxy's configuration.

CI_PACKAGES += haproxy curl jq
CI_TARGETS += check-shards

.PHONY: image-packages image-files check-shards
image-packages:
	$(call install_packages,$(BUILD_PACKAGES))

# The program, and the names of the Debian packages that hold the libraries it links.
image-files: $(PROGRAM)
	mkdir -p $(BUILD)/image
	strip -o $(BUILD)/image/tilepath $(PROGRAM)
	objdump -p $(PROGRAM) | awk '$$1 == "NEEDED" { print "*/" $$2 }' >$(BUILD)/image/libraries
	xargs dpkg-query --search <$(BUILD)/image/libraries >$(BUILD)/image/owners
	grep -v '^diversion ' $(BUILD)/image/owners | cut -d: -f1 | sort -u >$(BUILD)/image/packages

check-shards: $(PROGRAM)
	PYTHONPATH=tests/http $(UNITTEST) tests/docker
