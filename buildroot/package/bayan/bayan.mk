################################################################################
#
# bayan
#
################################################################################

BAYAN_VERSION = $(BAYAN_CHECKOUT_VERSION)
BAYAN_SITE = $(BAYAN_CHECKOUT)
BAYAN_SITE_METHOD = local
BAYAN_OVERRIDE_SRCDIR_RSYNC_EXCLUSIONS = $(BAYAN_CHECKOUT_EXCLUSIONS)
BAYAN_LICENSE = Apache-2.0
BAYAN_LICENSE_FILES = LICENSE NOTICE
BAYAN_DEPENDENCIES = libtensorflowlite-c openblas opencv4

BAYAN_GOMOD = bayan
BAYAN_BUILD_TARGETS = cmd/bayan
BAYAN_LDFLAGS = $(BAYAN_CHECKOUT_LDFLAGS)
BAYAN_TAGS = customenv gocv_specific_modules gocv_videoio
BAYAN_GO_ENV = \
	CGO_CPPFLAGS="-I$(STAGING_DIR)/usr/include/opencv4 -I$(@D)/models/tflite/include" \
	CGO_CXXFLAGS="$(TARGET_CXXFLAGS) -std=c++11 -DNDEBUG" \
	CGO_LDFLAGS="$(TARGET_LDFLAGS) -lopencv_core -lopencv_imgproc -lopencv_imgcodecs -lopencv_videoio"

define BAYAN_CONFIGURE_CMDS
	$(BAYAN_CHECKOUT_VENDOR)
	$(@D)/scripts/fetch.sh networks $(@D)/build/networks
	cd $(@D) && $(HOST_GO_HOST_ENV) CGO_ENABLED=0 \
		$(GO_BIN) run ./internal/networks/convert build/networks models/vision/networks
endef

define BAYAN_INSTALL_INIT_SYSTEMD
	$(INSTALL) -D -m 0644 -t $(TARGET_DIR)/usr/lib/systemd/system $(@D)/systemd/bayan.service
	$(INSTALL) -D -m 0644 $(@D)/systemd/bayan.rules $(TARGET_DIR)/usr/lib/udev/rules.d/60-bayan.rules
endef

# The root is read-only, so systemd/bayan.sysusers cannot make these at boot.
define BAYAN_USERS
	bayan -1 bayan -1 * - - - Bayan recogniser
	- - gpio -1 * - - - GPIO lines
endef

$(eval $(golang-package))
