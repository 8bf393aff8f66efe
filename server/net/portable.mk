# make check-portable-server    test, on Linux, how connections notice departures on other systems

PORTABLE := $(BUILD)/portable

$(PORTABLE)/connection.o: server/net/connection.c $(BUILD)/server/net/connection.o
	@mkdir -p $(@D); echo "  CC    $< (portable)"
	$(Q)$(CC) $(HOSTED_FLAGS) $(CODE_FLAGS) -DTP_PORTABLE -c $< -o $@

$(PORTABLE)/tilepath: $(PORTABLE)/connection.o \
		$$(filter-out $(BUILD)/server/net/connection.o,$$(SERVER_OBJECTS)) \
		$(PROTO_ARCHIVE) $(LIB_ARCHIVE)
	@echo "  LINK  $@"
	$(Q)$(LINK) $(SERVER_LIBS) $(LDLIBS)

.PHONY: check-portable-server
check-portable-server: $(PORTABLE)/tilepath
	cd tests/http && TILEPATH=$(abspath $<) $(PYTHON) -m unittest test_waiting test_neighbours.Turns

CI_TARGETS += check-portable-server
