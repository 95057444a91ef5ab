<?xml version="1.0" encoding="UTF-8"?>
<!-- A tile's id tells its pattern, with a bit for each slot: Blob's from 0, Land's from 256 and Road's from 300. -->
<tileset version="1.10" name="terrains" tilewidth="2" tileheight="2" tilecount="512" columns="32">
 <transformations hflip="0" vflip="0" rotate="1" preferuntransformed="1"/>
 <image source="../art/tiles.png" width="64" height="32"/>
 <tile id="272" probability="0.25"/>
 <tile id="273" probability="0"/>
 <wangsets>
  <wangset name="Blob" type="mixed" tile="-1">
   <wangcolor name="" color="#ff0000" tile="0" probability="1"/>
   <wangtile tileid="1" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="4" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="5" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="7" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="16" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="17" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="20" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="21" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="23" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="28" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="29" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="31" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="64" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="65" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="68" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="69" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="71" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="80" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="81" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="84" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="85" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="87" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="92" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="93" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="95" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="112" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="113" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="116" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="117" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="119" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="124" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="125" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="127" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="193" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="197" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="199" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="209" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="213" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="215" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="221" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="223" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="241" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="245" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="247" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="253" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="255" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="Island" type="corner" tile="-1">
   <wangcolor name="Sea" color="#0000ff" tile="-1" probability="1"/>
   <wangcolor name="Land" color="#00ff00" tile="-1" probability="1"/>
   <wangtile tileid="256" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="257" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="258" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="259" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="260" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="261" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="262" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="263" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="264" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="265" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="266" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="267" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="268" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="269" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="270" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="271" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="272" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="273" wangid="0,2,0,2,0,2,0,2"/>
  </wangset>
  <wangset name="Ways" type="edge" tile="-1">
   <wangcolor name="Grass" color="#00ff00" tile="-1" probability="1"/>
   <wangcolor name="Road" color="#808080" tile="-1" probability="1"/>
   <wangtile tileid="300" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="301" wangid="2,0,1,0,1,0,1,0"/>
   <wangtile tileid="303" wangid="2,0,2,0,1,0,1,0"/>
   <wangtile tileid="305" wangid="2,0,1,0,2,0,1,0"/>
   <wangtile tileid="307" wangid="2,0,2,0,2,0,1,0"/>
   <wangtile tileid="315" wangid="2,0,2,0,2,0,2,0"/>
  </wangset>
 </wangsets>
</tileset>
