<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="forest" tilewidth="50" tileheight="50" tilecount="80" columns="16">
 <image source="tiles.svg" width="800" height="250"/>
 <tile id="64"><animation><frame tileid="64" duration="300"/><frame tileid="65" duration="300"/><frame tileid="66" duration="300"/><frame tileid="67" duration="300"/></animation></tile>
</tileset>
