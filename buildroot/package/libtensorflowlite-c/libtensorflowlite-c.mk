################################################################################
#
# libtensorflowlite-c
#
################################################################################

# It comes in an npm package, which scripts/fetch.sh names and checks against a pinned sum.
LIBTENSORFLOWLITE_C_VERSION = 2.9
LIBTENSORFLOWLITE_C_SOURCE =
LIBTENSORFLOWLITE_C_LICENSE = Apache-2.0, BSD-3-Clause (XNNPACK)
LIBTENSORFLOWLITE_C_INSTALL_STAGING = YES

define LIBTENSORFLOWLITE_C_EXTRACT_CMDS
	$(BAYAN_CHECKOUT)/scripts/fetch.sh tflite $(GO_GOARCH) $(@D)
endef

define LIBTENSORFLOWLITE_C_INSTALL_STAGING_CMDS
	cp -r $(@D)/include $(@D)/lib $(STAGING_DIR)/usr
endef

define LIBTENSORFLOWLITE_C_INSTALL_TARGET_CMDS
	$(INSTALL) -D -m 0755 -t $(TARGET_DIR)/usr/lib $(@D)/lib/libtensorflowlite_c.so
endef

$(eval $(generic-package))
