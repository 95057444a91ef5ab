<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="low_walls" tilewidth="48" tileheight="72" tilecount="16" columns="4">
 <image source="../art/low_wall_tiles.png" width="192" height="288"/>
</tileset>
