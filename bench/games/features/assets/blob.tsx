<?xml version="1.0" encoding="UTF-8"?>
<!-- A blob of 47 tiles. A tile's id has a bit for each side and corner that connects, clockwise from the top. -->
<tileset version="1.10" name="blob" tilewidth="4" tileheight="4" tilecount="256" columns="16">
 <image source="tiles.png" width="64" height="64"/>
 <wangsets>
  <wangset name="Blob" type="mixed" tile="-1">
   <wangcolor name="Rock" color="#ff0000" tile="0" probability="1"/>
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
 </wangsets>
</tileset>
