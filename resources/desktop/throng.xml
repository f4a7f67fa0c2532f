<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-throng-scene">
    <comment>Throng scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="throng"/>
    <glob pattern="*.throng"/>
  </mime-type>
</mime-info>
