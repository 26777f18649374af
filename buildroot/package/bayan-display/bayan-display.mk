################################################################################
#
# bayan-display
#
################################################################################

BAYAN_DISPLAY_VERSION = $(BAYAN_CHECKOUT_VERSION)
BAYAN_DISPLAY_SITE = $(BAYAN_CHECKOUT)
BAYAN_DISPLAY_SITE_METHOD = local
BAYAN_DISPLAY_OVERRIDE_SRCDIR_RSYNC_EXCLUSIONS = $(BAYAN_CHECKOUT_EXCLUSIONS)
BAYAN_DISPLAY_LICENSE = Apache-2.0
BAYAN_DISPLAY_LICENSE_FILES = LICENSE NOTICE

BAYAN_DISPLAY_GOMOD = bayan
BAYAN_DISPLAY_BUILD_TARGETS = cmd/bayan-display
BAYAN_DISPLAY_LDFLAGS = $(BAYAN_CHECKOUT_LDFLAGS)
BAYAN_DISPLAY_GO_ENV = CGO_ENABLED=0
BAYAN_DISPLAY_CONFIGURE_CMDS = $(BAYAN_CHECKOUT_VENDOR)

define BAYAN_DISPLAY_INSTALL_INIT_SYSTEMD
	$(INSTALL) -D -m 0644 -t $(TARGET_DIR)/usr/lib/systemd/system \
		$(patsubst %,$(@D)/systemd/bayan-%.service,broker display screen)
endef

# The root is read-only, so systemd/bayan.sysusers cannot make these at boot.
define BAYAN_DISPLAY_USERS
	bayan-display -1 bayan -1 * - - - Bayan speaker and screens
	bayan-screen -1 bayan-screen -1 * - - seat Bayan browser
	- - gpio -1 * - - - GPIO lines
endef

$(eval $(golang-package))
