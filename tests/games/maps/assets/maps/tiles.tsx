<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="8" columns="4">
 <image source="../art/tiles.png" width="64" height="32"/>
 <tile id="1" type="Wall">
  <properties>
   <property name="hardness" type="int" value="3"/>
  </properties>
  <objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="2" type="Ledge"/>
 <tile id="3" type="Spikes"/>
 <tile id="4">
  <objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,0 16,-8"/></object></objectgroup>
 </tile>
 <tile id="5" type="Ramp">
  <objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,0 16,-16"/></object></objectgroup>
 </tile>
 <tile id="6">
  <animation><frame tileid="6" duration="100"/><frame tileid="7" duration="200"/></animation>
 </tile>
 <tile id="7" type="Brick"/>
</tileset>
