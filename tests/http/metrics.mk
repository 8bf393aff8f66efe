.PHONY: check-metrics
check-metrics: $(PROGRAM)
	$(UNITTEST) tests/http -p promtool_check.py

CI_PACKAGES += promtool|prometheus
CI_TARGETS += check-metrics
