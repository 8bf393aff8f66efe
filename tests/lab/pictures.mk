# `make pictures` retakes docs/lab.png and docs/crowd.png from the lab.

.PHONY: pictures
pictures: $(PROGRAM) tests/lab/node_modules/.package-lock.json
	$(if $(shell command -v chromium),,$(call install_packages,chromium))
	$(if $(shell command -v pngquant),,$(call install_packages,pngquant))
	TILEPATH=$(abspath $(PROGRAM)) node tests/lab/pictures.js
	pngquant --force --nofs --strip --speed 1 --ext .png docs/lab.png docs/crowd.png
