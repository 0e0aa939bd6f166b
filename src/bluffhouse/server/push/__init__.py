"""Web Push: telling people of their games while the page is closed.

A browser gives us an address at its maker's push service. We post an encrypted message there (RFC 8030 and
RFC 8291), signed with this server's key (RFC 8292), and the service wakes `web/notifier.js` on the device.
"""
